import {
  reportLines,
  Status,
  type Execution,
  type Finish,
  type Outcome,
} from '../../../commands/language/report.ts';
import type { Display } from '../../../commands/language/viewpoint.ts';
import type { Connection } from '../../../controller/client.ts';
import type { Controller } from '../../../controller/controller.ts';
import { isExpected } from '../../../target/stops/stop-event.ts';
import type { Target } from '../../../target/target.ts';
import type { Script } from '../../batch/scripts.ts';
import { paneNames } from '../scene/layout.ts';
import { span } from '../text.ts';
import type { View } from '../view.ts';

/** Runs the commands that keys and clicks stand for, and shows what comes of them. */
export class Executor {
  private lastStop?: Target['stop'];

  constructor(
    private readonly target: Target,
    private readonly controller: Pick<Controller, 'running' | 'pause'>,
    private readonly connection: Connection,
    private readonly view: View,
    private readonly onQuit: () => void,
  ) {}

  /** The program then runs, unless the commands have run it to somewhere or did not get to their end. */
  begin(scripts: readonly Script[]): void {
    const { interpreter } = this.connection;
    this.view.panes.console.print(this.target.notes);
    this.inTurn(
      scripts,
      ({ lines, file }) => interpreter.executeLines(lines, file),
      (finish) => finish === 'done' && !this.target.stop && this.move('continue'),
      // Whoever has given the keys to the Amiga means to play.
      () => !this.view.guestKeys,
    );
  }

  /** As one job, which ends with the first piece that does not get to its end. */
  inTurn<Piece>(
    pieces: readonly Piece[],
    workOf: (piece: Piece) => Execution,
    finished: (finish: Finish) => void,
    isUrgent?: () => boolean,
  ): void {
    function* all(): Execution {
      for (const piece of pieces) {
        const finish = yield* workOf(piece);
        if (finish !== 'done') return finish;
      }
      return 'done';
    }
    this.connection.start({
      work: all(),
      isUrgent,
      report: (outcome) => this.print(outcome),
      finished: (finish) => (finish === 'quit' ? this.onQuit() : finished(finish)),
    });
  }

  toggleRunning(): void {
    if (this.controller.running) this.controller.pause();
    else this.move('continue');
  }

  /** Runs the machine. */
  move(command: string, finished?: () => void): void {
    this.run(command, (outcome) => this.showStop(outcome), finished);
  }

  /** The panes show where the machine got to, so the console hears only of what stopped it early. */
  showStop(outcome: Outcome): void {
    if (outcome.stop && isExpected(outcome.stop)) this.updatePanes();
    else this.print(outcome);
  }

  step(command: 'step' | 'next'): void {
    const byLine = this.view.code === 'source' && this.target.lines.codeAt(this.target.pc).length > 0;
    this.move(byLine ? `${command} line` : command);
  }

  toggleDisplay(other: Display): void {
    this.announce(`display ${this.view.viewpoint.display === other ? 'frame' : other}`);
  }

  /** The bus shows only while the machine stands still. */
  toggleBus(): void {
    const isHidden = this.view.viewpoint.display === 'bus' && this.controller.running;
    this.controller.pause();
    this.view.arrangement.choose('display');
    if (!isHidden) this.toggleDisplay('bus');
  }

  toggleBreakpoint(): void {
    const { code, panes } = this.view;
    this.announce(panes[code].breakpointToggle ?? panes.disassembly.breakpointToggle);
  }

  /** The console grows to show the answer. */
  ask(line: string): void {
    this.view.answering = true;
    this.view.panes.console.echo(line);
    this.announce(line);
  }

  /** The first line of the answer also goes in the status line. */
  announce(line: string, finished?: () => void): void {
    this.view.notice = undefined;
    this.run(
      line,
      (outcome) => {
        this.print(outcome);
        const first = reportLines(outcome).at(0);
        if (first) this.view.notice ??= span(first, 'strong');
      },
      finished,
    );
  }

  private print(outcome: Outcome): void {
    const lines = reportLines(outcome);
    const { console } = this.view.panes;
    console.print(lines, outcome.status === Status.Fine ? 'plain' : 'error');
    if (outcome.status === Status.Mistake && !console.typing) this.view.notice = span(lines[0], 'error');
    this.updatePanes();
    if (outcome.place) {
      this.view.panes.source.select(outcome.place);
      this.view.arrangement.reveal('source');
    }
  }

  private run(line: string, report: (outcome: Outcome) => void, finished?: () => void): void {
    this.connection.start({ work: this.connection.interpreter.execute(line), report, finished });
  }

  private updatePanes(): void {
    const { stop } = this.target;
    const { arrangement, code } = this.view;
    const isInSource = stop && (stop.span ?? (!arrangement.chosenCode && code === 'source'));
    if (isInSource && stop !== this.lastStop) arrangement.reveal('source');
    this.lastStop = stop;
    for (const name of paneNames) this.view.pane(name).commandDone?.();
  }
}
