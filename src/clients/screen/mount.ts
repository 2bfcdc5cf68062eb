import type { Target } from '../../target/target.ts';
import { Controls } from './controls/controls.ts';
import { Driver } from './driver.ts';
import type { ConsolePane } from './panes/console.ts';
import type { Arrangement } from './scene/arrangement.ts';
import { Composer } from './scene/composer.ts';
import { span } from './text.ts';
import { View } from './view.ts';

/** The parts of the screen that outlast a reload of the program. */
export interface Fixtures {
  readonly arrangement: Arrangement;
  readonly console: ConsolePane;
  quit(): void;
  redraw(what: 'text' | 'picture'): void;
  /** Gets what the console takes from the serial port. */
  onSerial?(bytes: Uint8Array): void;
}

/** A session on the screen: the parts that a reload makes anew. */
export class Mount {
  readonly driver: Driver;
  readonly view: View;
  readonly composer: Composer;
  readonly controls: Controls;

  constructor(
    readonly target: Target,
    private readonly fixtures: Fixtures,
  ) {
    this.driver = new Driver(target, () => this.showProgress());
    this.view = new View(target, this.driver, fixtures.arrangement, fixtures.console);
    this.composer = new Composer(target, this.driver, this.view);
    this.controls = new Controls(target, this.driver, this.view, this.composer, fixtures.quit);
    target.screen = this.controls.screen;
  }

  private showProgress(): void {
    const { target, fixtures } = this;
    const { console } = fixtures;
    if (target.quitting) fixtures.quit();
    const sent = target.machine.ports.takeSerialOutput();
    console.receive(sent);
    console.printLogs(target.breakpoints.logged.splice(0));
    if (target.os) console.showOutput(target.os.host.takeOutput());
    if (sent.length > 0) fixtures.onSerial?.(sent);
    const notices = target.os?.host.takeNotices() ?? [];
    console.print(notices, 'strong');
    for (const news of [...notices, ...target.history.takeNews()]) this.view.notice = span(news, 'strong');
    fixtures.redraw(this.driver.running ? 'picture' : 'text');
  }
}
