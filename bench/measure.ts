import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const HALFBRITE = fileURLToPath(new URL('../bin/halfbrite.js', import.meta.url));
export const NODE_OPTIONS = ['--require', fileURLToPath(new URL('usage-hook.cjs', import.meta.url))];

export interface Measurement {
  readonly wallSeconds: number;
  /** User and system time, on all threads. */
  readonly cpuSeconds: number;
  readonly stdout: string;
  /** Only halfbrite reports it. */
  readonly peakMiB: number;
}

/** On all the threads that a process still has. */
export function cpuMsOf(pid: number): number {
  const tasks = `/proc/${pid}/task`;
  const nanoseconds = (task: string) => parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8'));
  return readdirSync(tasks).reduce((sum, task) => sum + nanoseconds(task) / 1e6, 0);
}

/** Runs a shell command with more arguments, in `cwd`. Node cannot tell a child's CPU time, so the shell does. */
export function measure(command: string, args: string[], cwd?: string): Measurement {
  const script = `TIMEFORMAT='%R %U %S'; { time ${command} "$@" 2>&5; } 5>&2 2>&3`;
  const { error, status, output } = spawnSync('bash', ['-c', script, 'bash', ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, LC_ALL: 'C' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
  });
  if (error) throw error;
  const [, stdout, stderr, times, peakKiB] = output.map(String);
  if (status !== 0)
    throw new Error(`${command} ${args.join(' ')} ended with status ${status}: ${stderr.trim()}`);
  const [wallSeconds, user, system] = times.split(' ').map(Number);
  return { wallSeconds, cpuSeconds: user + system, stdout, peakMiB: Number(peakKiB) / 1024 };
}

export function measureHalfbrite(args: string[]): Measurement {
  return measure('command', [process.execPath, ...NODE_OPTIONS, HALFBRITE, ...args]);
}

export const rounded = (value: number, digits = 0) => Number(value.toFixed(digits));

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
