import type { Viewpoint } from '../../commands/language/viewpoint.ts';
import { isCompiled } from '../../target/source/places.ts';
import type { Target } from '../../target/target.ts';
import type { Activity } from './activity.ts';
import type { GuestKeys } from './controls/guest-keys.ts';
import { BitmapPane } from './panes/bitmap.ts';
import { BreakpointsPane } from './panes/breakpoints.ts';
import { BusPane } from './panes/bus.ts';
import { ClocksPane } from './panes/clocks.ts';
import type { ConsolePane } from './panes/console.ts';
import { ContourPane } from './panes/contour.ts';
import { CopperPane } from './panes/copper.ts';
import { DisassemblyPane } from './panes/disassembly.ts';
import { DisplayPane } from './panes/display.ts';
import { MemoryPane } from './panes/memory.ts';
import type { Pane } from './panes/pane.ts';
import { RegistersPane } from './panes/registers.ts';
import { SourcePane } from './panes/source.ts';
import { StackPane } from './panes/stack.ts';
import { VariablesPane } from './panes/variables.ts';
import type { Arrangement } from './scene/arrangement.ts';
import { paneNames, type CodePaneName, type PaneName } from './scene/layout.ts';
import { span, type Span } from './text.ts';

/** The panes, and which of them has the keys. */
export class View {
  readonly panes;
  /** From 1, while the help shows. */
  helpPage?: number;
  /** While the Amiga has the keys. */
  guestKeys?: GuestKeys;
  /** The console holds the answer to a click or a key, and grows to show it. */
  answering = false;
  /** The answer to the last key or click, in the status line. */
  notice?: Span;
  /** Why the last reload failed. It has rows of its own, since the console moves on. */
  buildError?: string;
  /** The command of a build that is under way. */
  building?: string;

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
    readonly viewpoint: Viewpoint,
    readonly arrangement: Arrangement,
    console: ConsolePane,
    repaint: () => void,
  ) {
    this.panes = {
      display: new DisplayPane(target, activity, viewpoint),
      bitmap: new BitmapPane(target, activity, viewpoint, (text) => this.say(text)),
      bus: new BusPane(target, viewpoint),
      registers: new RegistersPane(target.machine, activity),
      clocks: new ClocksPane(target, activity),
      contour: new ContourPane(target, activity),
      disassembly: new DisassemblyPane(target, activity, {
        repaint,
        draft: (before, after) => this.draft(before, after),
        complain: (text) => (this.notice = span(text, 'error')),
      }),
      source: new SourcePane(target),
      variables: new VariablesPane(target),
      stack: new StackPane(target),
      breakpoints: new BreakpointsPane(target),
      memory: new MemoryPane(target),
      copper: new CopperPane(target, activity),
      console,
    } satisfies Record<PaneName | 'bitmap' | 'bus', Pane>;
  }

  get focus(): PaneName {
    return this.arrangement.focus;
  }

  /** The pane that the keys for stepping and breakpoints go by. Where there is no source, it is the disassembly. */
  get code(): CodePaneName {
    const { focus, chosenCode } = this.arrangement;
    if (focus === 'source' || focus === 'disassembly') return focus;
    const place = this.panes.source.selected;
    if (!place || !this.target.texts.lines(place.file)) return 'disassembly';
    return chosenCode ?? (isCompiled(place.file) ? 'source' : 'disassembly');
  }

  pane(name: PaneName): Pane {
    return name === 'display' ? this.picturePane : this.panes[name];
  }

  get picturePane(): DisplayPane | BitmapPane | BusPane {
    if (this.viewpoint.display === 'bus' && !this.activity.running) return this.panes.bus;
    return this.viewpoint.display === 'bitmap' ? this.panes.bitmap : this.panes.display;
  }

  get available(): PaneName[] {
    const { lines } = this.target;
    const isEmpty: Partial<Record<PaneName, boolean>> = {
      source: lines.isEmpty,
      variables: !lines.program.debugTables,
    };
    return paneNames.filter((name) => name === this.focus || !isEmpty[name]);
  }

  moveFocus(by: 1 | -1): void {
    const { available, focus } = this;
    this.arrangement.visit(available[(available.indexOf(focus) + by + available.length) % available.length]);
  }

  /** In the status line, which always shows, and in the console, which remembers. */
  say(text: string): void {
    this.notice = span(text, 'strong');
    this.panes.console.print([text]);
  }

  /** To the first of the panes that has a use for it. The answer is that of `Pane.key`. */
  offerKey(key: string, names: readonly PaneName[]): boolean | string {
    for (const name of names) {
      const answer = this.pane(name).key?.(key);
      if (answer) return answer;
    }
    return false;
  }

  /** With the start of a command, if one is given. */
  openConsole(start?: string): void {
    const { console } = this.panes;
    this.takeKeysBack();
    console.startTyping();
    if (start) console.editor.set(start);
  }

  /** The console closes again after this one command. */
  private draft(before: string, after?: string): void {
    this.openConsole();
    this.panes.console.editor.set(before, after);
    this.panes.console.isForOneLine = true;
  }

  giveKeysTo(guestKeys: GuestKeys): void {
    this.takeKeysBack();
    this.panes.console.typing = false;
    this.guestKeys = guestKeys;
  }

  takeKeysBack(): void {
    this.guestKeys?.releaseAll();
    this.guestKeys = undefined;
  }
}
