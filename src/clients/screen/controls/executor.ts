import { reportLines, Status, type Execution, type Outcome } from '../../../commands/language/command.ts';
import type { Target } from '../../../target/target.ts';
import { isExpected, reasonOf, type Driver } from '../driver.ts';
import { paneNames } from '../scene/layout.ts';
import { span } from '../text.ts';
import type { View } from '../view.ts';

/** Runs the commands that keys and clicks stand for, and shows what comes of them. */
export class Executor {
  private lastStop?: Target['stop'];

  constructor(
    private readonly target: Target,
    private readonly driver: Driver,
    private readonly view: View,
  ) {}

  /** The program then runs, unless the commands have run it to somewhere or one was a mistake. */
  begin(commands: Execution): void {
    this.view.panes.console.print(this.target.notes);
    let mistake = false;
    this.driver.start({
      execution: commands,
      report: (outcome) => {
        mistake ||= outcome.status === Status.Mistake;
        this.print(outcome);
      },
      finished: () => {
        if (!mistake && !this.target.stop && !this.target.quitting) this.move('continue');
      },
    });
  }

  toggleRunning(): void {
    if (this.driver.running) this.driver.pause();
    else this.move('continue');
  }

  /** Runs the machine. The panes show where it got to, so the console hears only of what stopped it early. */
  move(command: string): void {
    this.driver.pause();
    this.driver.run(command, (outcome) => {
      if (isExpected(reasonOf(outcome))) this.updatePanes();
      else this.print(outcome);
    });
  }

  step(command: 'step' | 'next'): void {
    const byLine = this.view.code === 'source' && this.target.lines.codeAt(this.target.pc).length > 0;
    this.move(byLine ? `${command} line` : command);
  }

  toggleDisplay(other: Target['display']): void {
    this.announce(`display ${this.target.display === other ? 'frame' : other}`);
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
  announce(line: string): void {
    this.view.notice = undefined;
    this.driver.run(line, (outcome) => {
      this.print(outcome);
      const first = reportLines(outcome).at(0);
      if (first) this.view.notice ??= span(first, 'strong');
    });
  }

  print(outcome: Outcome): void {
    const lines = reportLines(outcome);
    const { console } = this.view.panes;
    console.printLogs(this.target.breakpoints.logged.splice(0));
    console.print(lines, outcome.status === Status.Fine ? 'plain' : 'error');
    if (outcome.status === Status.Mistake && !console.typing) this.view.notice = span(lines[0], 'error');
    this.updatePanes();
    if (outcome.place) {
      this.view.panes.source.select(outcome.place);
      this.view.arrangement.reveal('source');
    }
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
