/** Another program that plays the sound: the first of the usual ones that is there and keeps going. */
import { spawn, type ChildProcess } from 'node:child_process';
import { CUSHION_MS, Feed, samplesIn } from './feed.ts';
import { playerLines } from './players.ts';
import { ShortPipe } from './short-pipe.ts';

const bytesIn = (milliseconds: number) => samplesIn(milliseconds) * Int16Array.BYTES_PER_ELEMENT;
/** A player that reads on time never leaves more than the cushion, and a frame that came early. */
const BACKLOG = { most: bytesIn(CUSHION_MS + 15), least: bytesIn(CUSHION_MS - 5) };

export class Player {
  private readonly pipe = new ShortPipe(BACKLOG);
  private readonly feed = new Feed();
  private child?: ChildProcess;

  constructor(private readonly onNoneLeft: () => void) {
    this.start(playerLines);
  }

  play(samples: Int16Array): void {
    this.pipe.write(new Uint8Array(this.feed.take(samples, performance.now()).buffer));
  }

  close(): void {
    const { child } = this;
    this.child = undefined;
    if (child?.pid !== undefined) child.kill();
    this.pipe.close();
  }

  /** A player is often installed without its server, and then ends at once. */
  private start([line, ...others]: readonly string[]): void {
    const [command, ...args] = line.split(' ');
    const child = spawn(command, args, { stdio: [this.pipe.outlet, 'ignore', 'ignore'] });
    const tryNext = () => {
      if (this.child !== child) return;
      this.child = undefined;
      if (others.length > 0) this.start(others);
      else this.onNoneLeft();
    };
    this.child = child.on('error', tryNext).on('exit', tryNext);
    child.unref();
  }
}
