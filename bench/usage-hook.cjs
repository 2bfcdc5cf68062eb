// Loaded into a measured process, to tell what it has used: on being asked, and its peak size in KiB as it exits.
// As an ES module, it would add their loader to what is measured.
/* global process */
const { writeSync } = process.getBuiltinModule('node:fs');

const REPORT_DESCRIPTOR = 4;

if (process.env.BENCH_AS_TERMINAL)
  for (const stream of [process.stdout, process.stderr])
    Object.assign(stream, { isTTY: true, columns: 120, rows: 40 });

if (process.send) {
  process.on('message', () => process.send(process.resourceUsage()));
  process.channel.unref();
} else process.on('exit', () => writeSync(REPORT_DESCRIPTOR, String(process.resourceUsage().maxRSS)));
