// Loaded into a measured process, which then reports its peak resident size in KiB as it exits.
import { writeSync } from 'node:fs';
import process from 'node:process';

const REPORT_DESCRIPTOR = 4;

process.on('exit', () => writeSync(REPORT_DESCRIPTOR, String(process.resourceUsage().maxRSS)));
