import { hex } from '../cpu/numbers.ts';
import type { Followed, Screen } from '../debugger/commands/screen.ts';
import { type Execution, type Outcome, reportLines, Status } from '../debugger/language/command.ts';
import type { Session } from '../debugger/session.ts';
import { breakpointsOn } from '../debugger/source/listing.ts';
import { type CellShape, cellShapes } from '../formats/blocks.ts';
import { UserError } from '../formats/errors.ts';
import { type Driver, isExpected, reasonOf } from './driver.ts';
import { GuestKeys } from './guest-keys.ts';
import { bindings, followUps } from './keys.ts';
import { type PaneName, paneNames } from './layout.ts';
import { Prompt } from './prompt.ts';
import type { MouseInput } from './terminal/input.ts';
import type { KeyChange } from './terminal/kitty.ts';
import { button, span } from './text.ts';
import type { View } from './view.ts';

const WHEEL_LINES = 3;
/** Any other key closes the help too, and then does what the help says. */
const helpClosers = ['ESCAPE', 'ENTER', 'CTRL_C', '?', 'q'];

function paneNamed(typed: string): PaneName {
  const name = paneNames.find((candidate) => candidate === typed.toLowerCase());
  if (!name) throw new UserError(`no such pane; try ${paneNames.join(', ')}`);
  return name;
}

/** Turns keys and clicks into commands, and shows what comes of them. */
export class Controls implements Screen {
  private readonly prompt: Prompt;
  private lastStop?: Session['stop'];
  /** The last key was a request to quit that got a warning. */
  private warned = false;
  private resuming?: string;

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
    readonly view: View,
    private readonly quit: () => void,
  ) {
    this.prompt = new Prompt(session, driver, view.panes.console, (outcome) => this.print(outcome));
  }

  /** The program then runs, unless the commands have run it to somewhere or one was a mistake. */
  begin(commands: Execution): void {
    this.view.panes.console.print(this.session.notes);
    let mistake = false;
    this.driver.start({
      execution: commands,
      report: (outcome) => {
        mistake ||= outcome.status === Status.Mistake;
        this.print(outcome);
      },
      finished: () => {
        if (!mistake && !this.session.stop && !this.session.quitting) this.move('continue');
      },
    });
  }

  key(name: string): void {
    const { view } = this;
    const onlyClosesHelp = view.helping && helpClosers.includes(name);
    this.warned &&= name === 'q' || name === 'CTRL_C';
    view.notice = undefined;
    view.helping = view.answering = false;
    if (onlyClosesHelp) return;
    if (view.guestKeys) {
      if (name === 'CTRL_]') this.takeKeysBack();
      else view.guestKeys.tap(name);
    } else if (name === 'CTRL_C') {
      this.interrupt();
    } else if (view.panes.console.typing && !/^F\d+$/.test(name)) {
      this.prompt.key(name);
    } else if (this.offer(view.focus, name)) {
      return;
    } else if (name === 'ESCAPE') {
      view.arrangement.maximised = false;
    } else if (name === 'ENTER' && view.focus === 'console') {
      this.openConsole();
    } else {
      const binding = bindings.find(({ keys }) => keys.includes(name));
      const followUp = followUps[name];
      if (binding) binding.act(this);
      else if (followUp) this.ask(followUp);
      else this.offerToPanes(name);
    }
  }

  keyChanged(change?: KeyChange): void {
    if (!change) this.view.guestKeys?.releaseAll();
    else if (change.withControl && change.key === ']') this.takeKeysBack();
    else this.view.guestKeys?.change(change);
  }

  mouse(input: MouseInput): void {
    const { view } = this;
    const { action } = input;
    if (action === 'release') return view.panes.display.mouse(input);
    const click = action === 'press' ? view.clickAt(input) : undefined;
    if (click) return 'key' in click ? this.key(click.key) : this.announce(click.command);
    if (view.helping) {
      view.helping = action !== 'press';
      return;
    }
    const name = view.paneAt(input);
    if (!name) return;
    const pane = view.pane(name);
    if (action === 'press') this.select(name);
    const isQuestion = pane === view.panes.display && action === 'press' && !this.driver.running;
    const pixel = isQuestion && view.panes.display.pixelAt(input);
    if (pixel) return this.ask(`who ${pixel.x},${pixel.y}`);
    if (action === 'press' || action === 'move') return pane.mouse?.(input);
    for (let line = 0; line < WHEEL_LINES; line++) pane.key?.(action === 'wheelUp' ? 'UP' : 'DOWN');
  }

  leave(): void {
    const { unsaved, saveUnasked } = this.session.disks;
    if (this.warned || saveUnasked || unsaved.length === 0) return this.quit();
    this.warned = true;
    this.view.notice = span('Unsaved disk writes: "disk save" keeps them, q again quits', 'error');
    this.view.panes.console.print(unsaved.map((file) => `${file} has unsaved writes`));
  }

  offerToResume(commands: string): void {
    this.resuming = commands;
    this.view.panes.console.print([
      `The last session was saved when its connection dropped. To go on from it: ${commands}`,
    ]);
    this.view.notice = button('The last connection dropped: Shift-r goes on from there', 'key', { key: 'R' });
  }

  resume(): void {
    if (this.resuming) this.announce(this.resuming);
    this.resuming = undefined;
  }

  toggleRunning(): void {
    if (this.driver.running) this.driver.pause();
    else this.move('continue');
  }

  /** Runs the machine for a key. The panes show where it got to, so the console hears only of what stopped it early. */
  move(command: string): void {
    this.driver.pause();
    this.driver.run(command, (outcome) => {
      if (isExpected(reasonOf(outcome))) this.refresh();
      else this.print(outcome);
    });
  }

  step(command: 'step' | 'next'): void {
    const byLine = this.view.code === 'source' && this.session.lines.codeAt(this.session.pc).length > 0;
    this.move(byLine ? `${command} line` : command);
  }

  dump(): void {
    this.announce('dump');
  }

  toggleOverlay(): void {
    this.announce('contour overlay');
  }

  toggleDisplay(other: Session['display']): void {
    this.announce(`display ${this.session.display === other ? 'frame' : other}`);
  }

  toggleBreakpoint(): void {
    const { session, view } = this;
    const address = view.panes.disassembly.selected;
    const line = view.code === 'source' ? view.panes.source.selected : undefined;
    const present = line
      ? breakpointsOn(session, session.lines.codeFrom(line).at(0) ?? line)
      : session.breakpoints.at(address);
    const place = line ? `"${line.file}:${line.line}"` : hex(address);
    this.announce(present.map(({ number }) => `delete ${number}`).join(';') || `break ${place}`);
  }

  /** With the start of a command, if one is given. */
  openConsole(start?: string): void {
    const { console } = this.view.panes;
    this.takeKeysBack();
    console.startTyping();
    if (start) console.editor.set(start);
  }

  focusPane(typed?: string): void {
    if (typed === undefined) this.view.moveFocus(1);
    else this.view.arrangement.choose(paneNamed(typed));
  }

  toggleMaximised(): void {
    const { arrangement } = this.view;
    arrangement.maximised = !arrangement.maximised;
  }

  fold(typed: string = this.view.focus): void {
    this.view.arrangement.toggleFolded(paneNamed(typed));
  }

  follow(place: Followed): void {
    this.view.panes.memory.follow(place);
    this.view.arrangement.reveal('memory');
  }

  setCells(shape?: CellShape): void {
    const { arrangement } = this.view;
    arrangement.cells = shape ?? cellShapes[(cellShapes.indexOf(arrangement.cells) + 1) % cellShapes.length];
    this.view.notice = span(`${arrangement.cells} blocks`, 'strong');
  }

  play(device: 'keyboard' | 'joystick'): void {
    this.takeKeysBack();
    this.view.panes.console.typing = false;
    this.view.guestKeys = new GuestKeys(this.session, device === 'joystick');
  }

  zoom(direction: 'in' | 'out'): void {
    this.offerToPanes(direction === 'in' ? '+' : '-');
  }

  private takeKeysBack(): void {
    this.view.guestKeys?.releaseAll();
    this.view.guestKeys = undefined;
  }

  /** Says whether the pane used the key. */
  private offer(name: PaneName, key: string): boolean {
    const answer = this.view.pane(name).key?.(key) ?? false;
    if (typeof answer === 'string') this.announce(answer);
    return answer !== false;
  }

  /** So that zooming and selecting a line work from wherever the focus is. */
  private offerToPanes(key: string): void {
    const names: PaneName[] = [this.view.focus, 'display', this.view.code];
    names.some((name) => this.offer(name, key));
  }

  private select(name: PaneName): void {
    const { view } = this;
    view.notice = undefined;
    view.panes.console.typing = view.answering = false;
    if (name === 'console') this.openConsole();
    else view.arrangement.choose(name);
  }

  private interrupt(): void {
    const { console } = this.view.panes;
    if (console.typing && console.editor.text) console.editor.clear();
    else if (this.driver.running) this.driver.pause();
    else if (console.typing) console.typing = false;
    else this.leave();
  }

  private ask(line: string): void {
    this.view.answering = true;
    this.view.panes.console.echo(line);
    this.announce(line);
  }

  private announce(line: string): void {
    this.view.notice = undefined;
    this.driver.run(line, (outcome) => {
      this.print(outcome);
      const first = reportLines(outcome).at(0);
      if (first) this.view.notice ??= span(first, 'strong');
    });
  }

  private print(outcome: Outcome): void {
    const lines = reportLines(outcome);
    const { console } = this.view.panes;
    console.printLogs(this.session.breakpoints.logged.splice(0));
    console.print(lines, outcome.status === Status.Fine ? 'plain' : 'error');
    if (outcome.status === Status.Mistake && !console.typing) this.view.notice = span(lines[0], 'error');
    this.refresh();
    if (outcome.place) {
      this.view.panes.source.select(outcome.place);
      this.view.arrangement.reveal('source');
    }
  }

  private refresh(): void {
    const { stop } = this.session;
    if (stop?.span && stop !== this.lastStop) this.view.arrangement.reveal('source');
    this.lastStop = stop;
    for (const name of paneNames) this.view.pane(name).commandDone?.();
  }
}
