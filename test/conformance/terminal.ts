/** Drives the real program in tmux: directly, and through `ssh -t` to a server that this starts. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { Viewer } from '../clients/screen/viewer.ts';
import { startSshd } from './terminal/sshd.ts';
import { eventually, quoted, SHELL, Tmux } from './terminal/tmux.ts';

const HALFBRITE = fileURLToPath(new URL('../../bin/halfbrite.js', import.meta.url));
const STARTED = 'speed warp; frame 100; speed real';
const [TAKEN, RESTORED] = ['1100', '0011'];

interface Stage {
  readonly tmux: Tmux;
  readonly folder: string;
  readonly overSsh: boolean;
  /** Types the command line, and waits for the paused screen. */
  start(commands?: string): Promise<void>;
}

const isRunning = (pid: number) => fs.existsSync(`/proc/${pid}/fd/0`);
const pidIn = (folder: string) => Number(fs.readFileSync(join(folder, 'pid'), 'utf8'));

/** The shell has its terminal back, in the state that it had, with nothing typed into it. */
async function restored({ tmux }: Stage): Promise<void> {
  await tmux.shows(/ready\$\s*$/);
  assert.equal(tmux.modes, RESTORED);
  tmux.type('echo "<$((6 * 7))>"\r');
  await tmux.shows(/^<42>/m);
}

/** The cells that tmux holds, at half scale, against a dump of the frame. */
async function comparePicture({ tmux, folder }: Stage): Promise<void> {
  const { data, width, height } = PNG.sync.read(fs.readFileSync(join(folder, 'halfbrite-001.png')));
  const viewer = new Viewer(200, 61);
  await viewer.write(tmux.run('capture-pane', '-p', '-e', '-N').trimEnd().replaceAll('\n', '\r\n'));
  for (let y = 0; y < height / 2; y++) {
    for (let x = 0; x < width / 2; x++) {
      const pixels = [0, 1, width, width + 1].map((offset) => 4 * (2 * y * width + 2 * x + offset));
      const mean = (channel: number) =>
        Math.round(pixels.reduce((sum, at) => sum + data[at + channel], 0) / 4);
      assert.equal(
        viewer.halves(x, y >> 1)?.[y & 1],
        (mean(0) << 16) | (mean(1) << 8) | mean(2),
        `at ${x},${y}`,
      );
    }
  }
}

const checks: Record<string, (stage: Stage) => Promise<void>> = {
  async 'a click, a breakpoint, a step, a resize, the exact picture and quitting'(stage) {
    const { tmux } = stage;
    await stage.start(`${STARTED}; break fill`);
    assert.equal(tmux.modes, TAKEN);
    tmux.type(' ');
    await tmux.shows(/Running/);
    tmux.type('\x1b[<0;57;12M\x1b[<0;57;12m');
    await tmux.shows(/Stopped +breakpoint 1 at \$\w+ <colorize_button>/);
    tmux.type('s');
    await tmux.shows(/Paused +at \$\w+ <colorize_button\+4>/);
    tmux.run('resize-window', '-x', '200', '-y', '61');
    await tmux.shows(/320x200 at 50%/);
    tmux.type('d');
    await tmux.shows(/wrote halfbrite-001\.png/);
    await eventually(() => comparePicture(stage));
    tmux.type('q');
    await restored(stage);
  },

  async SIGTERM(stage) {
    await stage.start();
    process.kill(pidIn(stage.folder), 'SIGTERM');
    await restored(stage);
  },

  async 'Ctrl-Z and fg'(stage) {
    await stage.start();
    stage.tmux.type('\x1a');
    await restored(stage);
    stage.tmux.type('fg\r');
    await stage.tmux.shows(/Registers[^]*Paused/);
    assert.equal(stage.tmux.modes, TAKEN);
  },

  async 'a dropped connection, and the next start'(stage) {
    const { tmux, folder, overSsh } = stage;
    await stage.start(`${STARTED}; frame 23; break fill`);
    // ssh's own escape for hanging up, or the loss of the terminal itself.
    if (overSsh) tmux.type('\r~.');
    else tmux.run('respawn-pane', '-k', '-c', folder, ...SHELL);
    const states = join(folder, 'halfbrite');
    await eventually(() => assert.ok(!isRunning(pidIn(folder))));
    assert.equal(fs.statSync(states).mode & 0o077, 0);
    await stage.start('frame 1');
    await tmux.shows(/connection dropped/);
    tmux.type('R');
    await tmux.shows(/frame 123 +beam/);
    tmux.type(':breaks\r');
    await tmux.shows(/1 .*<colorize_button> +yes/);
  },
};

async function perform(check: (stage: Stage) => Promise<void>, folder: string, ssh?: string): Promise<void> {
  const tmux = new Tmux(join(folder, 'tmux'), folder);
  const start = async (commands = STARTED) => {
    await tmux.shows(/ready\$/);
    if (ssh) {
      const shell = `cd ${quoted(folder)} && exec env PS1='far ready$ ' HISTFILE= bash --norc --noprofile`;
      tmux.type(`reset; ${ssh} ${quoted(shell)}\r`);
      await tmux.shows(/^far ready\$/m);
    }
    const program = [process.execPath, HALFBRITE, '-x', commands].map(quoted).join(' ');
    tmux.type(`(echo $BASHPID >pid; XDG_STATE_HOME=$PWD XDG_CONFIG_HOME=$PWD exec ${program})\r`);
    await tmux.shows(/Paused/);
  };
  try {
    await check({ tmux, folder, overSsh: ssh !== undefined, start });
  } finally {
    tmux.close();
    // It saves its session as the terminal goes, so the folder is not free until it has ended.
    if (fs.existsSync(join(folder, 'pid'))) await eventually(() => assert.ok(!isRunning(pidIn(folder))));
  }
}

const scratch = fs.mkdtempSync(join(tmpdir(), 'halfbrite-'));
const server = await startSshd(scratch);
try {
  for (const [way, ssh] of [['tmux'], ['ssh', server.ssh]]) {
    for (const [title, check] of Object.entries(checks)) {
      try {
        await perform(check, fs.mkdtempSync(join(scratch, 'case-')), ssh);
        console.log(`ok   ${way}: ${title}`);
      } catch (error) {
        console.log(`FAIL ${way}: ${title}\n${(error as Error).message}`);
        process.exitCode = 1;
      }
    }
  }
} finally {
  server.stop();
  fs.rmSync(scratch, { recursive: true });
}
