import { execFileSync, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30_000;
export const SHELL = ['env', 'PS1=ready$ ', 'HISTFILE=', 'bash', '--norc', '--noprofile'];

export const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Tries until `check` no longer throws. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const giveUpAt = performance.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
    }
  }
}

/** A shell in a tmux server of its own, which reads no configuration. */
export class Tmux {
  constructor(
    private readonly socket: string,
    folder: string,
  ) {
    this.run('new-session', '-d', '-x', '120', '-y', '40', '-c', folder, ...SHELL);
  }

  run(...args: string[]): string {
    return execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', this.socket, ...args], { encoding: 'utf8' });
  }

  type(text: string): void {
    this.run('send-keys', '-H', ...[...Buffer.from(text)].map((byte) => byte.toString(16)));
  }

  shows(wanted: RegExp): Promise<void> {
    return eventually(() => {
      const screen = this.run('capture-pane', '-p');
      if (!wanted.test(screen)) throw new Error(`The screen does not show ${wanted}:\n${screen}`);
    });
  }

  /** 1 or 0 for each of the alternate screen, mouse reports, the cursor and wrapping. */
  get modes(): string {
    return this.run('display', '-p', '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}').trim();
  }

  close(): void {
    spawnSync('tmux', ['-S', this.socket, 'kill-server']);
  }
}
