/** Debugs a relocated ELF program with a real gdb-multiarch, on stdio and through a port. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HALFBRITE } from '../cli/halfbrite.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const SOURCE = `
        .text
        .globl  _start
_start: moveq   #0,%d0
loop:   bsr.s   count
        cmp.l   goal,%d0
        bne.s   loop
done:   tst.l   forever
        bne.s   done
        rts
count:  add.l   step,%d0
store:  move.l  %d0,total
        rts
        .section .rodata
step:   .long   1
        .data
goal:   .long   9
forever:.long   0
        .bss
total:  .space  4
        .section .chip,"aw"
shape:  .long   0x1234
`;

const cwd = temporaryFolder();
fs.writeFileSync(path.join(cwd, 'count.s'), SOURCE);
execFileSync('m68k-linux-gnu-as', ['-m68000', '-g', 'count.s', '-o', 'count.o'], { cwd });
execFileSync('m68k-linux-gnu-ld', ['--emit-relocs', 'count.o', '-o', 'count.elf'], { cwd });

/** Each step is a command, with what it must print. */
function check(
  title: string,
  target: string,
  steps: [command: string, prints?: RegExp][],
  file = ['count.elf'],
): void {
  const commands = [`target remote ${target}`, ...steps.flatMap(([command]) => ['echo @@', command])];
  const args = ['-nx', '-batch', ...file, ...commands.flatMap((command) => ['-ex', command])];
  const { stdout } = spawnSync('sh', ['-c', 'exec gdb-multiarch "$@" 2>&1', 'sh', ...args], {
    cwd,
    timeout: 60_000,
  });
  const printed = String(stdout).split('@@').slice(1);
  steps.forEach(([command, prints = /^/], index) =>
    assert.match(printed[index], prints, `${title}: "${command}" did not print ${prints} in\n${stdout}`),
  );
  console.log(`${title}: ${steps.length} commands`);
}

const STDIO = `| "${process.execPath}" "${HALFBRITE}" gdb count.elf --stdio`;

check('forwards and back', STDIO, [
  ['info symbol $pc', /^_start in/],
  ['print (int)step * 100 + (int)goal', /= 109/],
  ['break store if $d0 == 4'],
  ['continue', /Breakpoint 1, store .* at count.s:12/],
  ['print (int)total', /= 3/],
  ['stepi', /13\s+rts/],
  ['reverse-stepi', /12\s+store/],
  ['delete'],
  ['watch *(int *)&total', /Hardware watchpoint/],
  ['continue', /Old value = 3\s+New value = 4/],
  ['continue', /Old value = 4\s+New value = 5/],
  ['reverse-continue', /Old value = 5\s+New value = 4\s+store/],
  ['delete'],
  ['rwatch *(int *)&goal'],
  ['continue', /Value = 9/],
  ['delete'],
  ['reverse-continue', /No more reverse-execution history.*_start/s],
  ['set var *(int *)&goal = 12'],
  ['monitor print [goal].l', /= 12/],
  ['monitor savemem goal.bin goal 4', /wrote goal.bin/],
  ['continue', /exited with code 014/],
]);

check(
  'each section by itself',
  STDIO,
  [
    ['print (int)shape + (int)step', /= 4661/],
    ['break store'],
    ['continue', /Breakpoint 1, store .* at count.s:12/],
  ],
  ['-e', 'count.elf'],
);

check('an interrupt', STDIO, [
  ['set var *(int *)&forever = 1'],
  ['shell (sleep 1; kill -INT $PPID) &'],
  ['continue', /received signal SIGINT/],
  ['print $d0', /= 9/],
]);

const server = spawn(process.execPath, [HALFBRITE, 'gdb', 'count.elf', '--port', '0'], { cwd });
process.on('exit', () => server.kill());
const [address] = /[\d.]+:\d+/.exec(String((await once(server.stderr, 'data'))[0])) ?? [''];
check('a port', address, [
  ['tbreak done'],
  ['continue', /Temporary breakpoint 1, done/],
  ['info registers d0', /0x9/],
  ['monitor dump frame.png', /cannot be given through a port/],
]);
assert.deepEqual(await once(server, 'exit'), [0, null]);

// `script` gives the screen a terminal.
process.env.XDG_RUNTIME_DIR = cwd;
const halfbrite = `"${process.execPath}" "${HALFBRITE}"`;
const opening = `stty rows 40 cols 120; exec ${halfbrite} count.elf -x "poke.l forever 1"`;
const screen = spawn('script', ['-qc', opening, 'typescript'], { cwd, stdio: ['pipe', 'ignore', 'ignore'] });
process.on('exit', () => screen.kill());
const attach = (commands: string) =>
  spawnSync(process.execPath, [HALFBRITE, 'attach', '-x', commands], { cwd, timeout: 60_000 }).status;
for (let tries = 0; attach('expect frame > 0') !== 0; tries++) {
  assert.ok(tries < 100, 'the screen did not start');
  await sleep(100);
}
check('a running screen', `| ${halfbrite} gdb --attach --stdio`, [
  ['print (int)step * 10000 + (int)goal * 100 + (int)total', /= 10909/],
  ['tbreak done'],
  ['continue', /Temporary breakpoint 1, done/],
  ['set var *(int *)&total = 77'],
  ['monitor maximise', /^$/],
  ['detach', /detached/],
]);
assert.equal(attach('expect [total].l == 77'), 0);
screen.stdin.end();
screen.kill();
