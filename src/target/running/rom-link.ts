/** Joins the file board, and a program that a real ROM has booted, to the traps and the history of its machine. */
import type { Machine } from '../../machine/machine.ts';
import type { FileBoard } from '../../os/board/board.ts';
import { RomObserver, type Landmarks } from '../../os/under-rom.ts';
import type { History } from '../history/history.ts';
import type { GuestHost } from '../media/guest-host.ts';
import type { MadeCommand } from '../media/made-command.ts';
import type { Traps } from '../stops/traps.ts';
import { leftD0Alone, type Started } from './left-alone.ts';
import { stopFor } from './os-link.ts';

export interface Booted extends Started {
  readonly landmarks: Landmarks;
  /** The file name of the program whose return ends the run. */
  readonly command?: string;
}

export interface Mounted {
  readonly board: FileBoard;
  readonly host: GuestHost;
  readonly made?: MadeCommand;
}

export class RomLink {
  booted?: Booted;
  mounted?: Mounted;
  private removers: (() => void)[] = [];
  private boardRemovers: (() => void)[] = [];
  private readonly printed: Uint8Array[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly traps: Traps,
  ) {}

  mount(mounted: Mounted | undefined): void {
    this.mounted = mounted;
    for (const remove of this.boardRemovers) remove();
    this.boardRemovers = (mounted?.board.hooks() ?? []).map(([address, hook]) =>
      this.traps.add(address, () => {
        const ending = this.history.repeating ? undefined : hook();
        return ending && stopFor(ending);
      }),
    );
  }

  use(booted: Booted | undefined): void {
    const { machine, history } = this;
    this.booted = booted;
    for (const remove of this.removers) remove();
    if (!booted) return;
    const observer = new RomObserver(machine, booted.landmarks, booted.command, (bytes) =>
      this.printed.push(bytes),
    );
    this.removers = observer.hooks().map(([address, hook]) =>
      this.traps.add(address, () => {
        const ending = history.repeating ? undefined : hook();
        const isNoCode = ending && 'returned' in ending && leftD0Alone(machine, history, booted);
        return ending && stopFor(isNoCode ? { returned: 0 } : ending);
      }),
    );
  }

  /** What the program has printed since the last call. */
  takeOutput(): Uint8Array {
    return Buffer.concat(this.printed.splice(0));
  }
}
