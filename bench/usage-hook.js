// Loaded into a measured process, to tell what it has used: on being asked, and its peak size in KiB as it exits.
import { writeSync } from 'node:fs';
import process from 'node:process';

const REPORT_DESCRIPTOR = 4;

if (process.send) {
  process.on('message', () => process.send(process.resourceUsage()));
  process.channel.unref();
} else process.on('exit', () => writeSync(REPORT_DESCRIPTOR, String(process.resourceUsage().maxRSS)));
