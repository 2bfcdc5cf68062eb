import { contains, type Point, type Rect, type Size } from '../debugger/geometry.ts';
import type { Session } from '../debugger/session.ts';
import { isCompiled } from '../debugger/source/places.ts';
import type { Arrangement, Placed } from './arrangement.ts';
import { type Hint, keyBar, statusBar } from './bars.ts';
import { type Driver, isExpected } from './driver.ts';
import { framed, insideOf, titleOf } from './frame.ts';
import type { GuestKeys } from './guest-keys.ts';
import { helpLayer } from './help.ts';
import { answerHints, consoleHints, guestHints, hints } from './keys.ts';
import { type CodePaneName, type PaneName, paneNames } from './layout.ts';
import { BitmapPane } from './panes/bitmap.ts';
import { BreakpointsPane } from './panes/breakpoints.ts';
import { ClocksPane } from './panes/clocks.ts';
import type { ConsolePane } from './panes/console.ts';
import { ContourPane } from './panes/contour.ts';
import { CopperPane } from './panes/copper.ts';
import { DisassemblyPane } from './panes/disassembly.ts';
import { DisplayPane } from './panes/display.ts';
import { MemoryPane } from './panes/memory.ts';
import type { Content, Pane } from './panes/pane.ts';
import { RegistersPane } from './panes/registers.ts';
import { SourcePane } from './panes/source.ts';
import { StackPane } from './panes/stack.ts';
import { fittingScale, type Placement } from './picture/viewport.ts';
import type { Layer } from './terminal/surface.ts';
import { button, type Click, type Line, type Span, span, spanAt } from './text.ts';

export interface Scene {
  readonly layers: Layer[];
  readonly pictures: Placement[];
}

const BAR_ROWS = 2;
/** While the program runs these are wholly new each time, which is a blur to the eye and a load on the link. */
const restless: readonly PaneName[] = ['stack', 'memory', 'copper', 'disassembly', 'source'];
const RESTLESS_TICKS = 5;

/** Which panes show where, and what they hold. */
export class View {
  readonly panes;
  helping = false;
  /** While the Amiga has the keys. */
  guestKeys?: GuestKeys;
  /** The console holds the answer to a click or a key, and grows to show it. */
  answering = false;
  /** The answer to the last key or click, in the status line. */
  notice?: Span;
  /** Later ones cover earlier ones. */
  private placed: Placed[] = [];
  private shown: Scene = { layers: [], pictures: [] };
  private readonly contents = new Map<PaneName, Content>();
  private ticks = 0;

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
    readonly arrangement: Arrangement,
    console: ConsolePane,
  ) {
    this.panes = {
      display: new DisplayPane(session, driver),
      bitmap: new BitmapPane(session, driver, (text) => this.say(text)),
      registers: new RegistersPane(session.machine, driver),
      clocks: new ClocksPane(session, driver),
      contour: new ContourPane(session, driver),
      disassembly: new DisassemblyPane(session),
      source: new SourcePane(session),
      stack: new StackPane(session),
      breakpoints: new BreakpointsPane(session),
      memory: new MemoryPane(session),
      copper: new CopperPane(session, driver),
      console,
    } satisfies Record<PaneName | 'bitmap', Pane>;
  }

  get focus(): PaneName {
    return this.arrangement.focus;
  }

  /** The pane that the keys for stepping and breakpoints go by. Where there is no source, it is the disassembly. */
  get code(): CodePaneName {
    const { focus, chosenCode } = this.arrangement;
    if (focus === 'source' || focus === 'disassembly') return focus;
    const place = this.panes.source.selected;
    if (!place || !this.session.texts.lines(place.file)) return 'disassembly';
    return chosenCode ?? (isCompiled(place.file) ? 'source' : 'disassembly');
  }

  pane(name: PaneName): Pane {
    return name === 'display' ? this.picturePane : this.panes[name];
  }

  private get picturePane(): DisplayPane | BitmapPane {
    return this.session.display === 'bitmap' ? this.panes.bitmap : this.panes.display;
  }

  paneAt(cell: Point): PaneName | undefined {
    return this.placed.findLast(({ rect }) => contains(rect, cell))?.name;
  }

  /** What the text at a cell does when it is clicked. */
  clickAt(cell: Point): Click | undefined {
    const layer = this.shown.layers.findLast(({ rect }) => contains(rect, cell));
    if (!layer || layer.content === 'canvas') return undefined;
    const border = layer.bordered ? 1 : 0;
    return spanAt(layer.content[cell.y - layer.rect.y - border] ?? [], cell.x - layer.rect.x - border)?.click;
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

  /** The last scene's pictures with the display's renewed, for the frames between two scenes. */
  latestPictures(): Placement[] {
    const { pictures } = this.shown;
    const rect = this.placed.find(({ name }) => name === 'display')?.rect;
    const picture = rect && this.session.display !== 'bitmap' && this.panes.display.render(rect).picture;
    return picture ? pictures.with(0, picture) : pictures;
  }

  /** A `tick` is for no other reason than that the program has run on. */
  scene(terminal: Size, tick: boolean): Scene {
    const barRows = this.wantsBars(terminal) ? BAR_ROWS : 0;
    const body = { x: 0, y: 0, width: terminal.width, height: terminal.height - barRows };
    const scene: Scene = (this.shown = { layers: [], pictures: [] });
    if (!tick || ++this.ticks % RESTLESS_TICKS === 0) this.contents.clear();
    this.placed = this.place(body);
    for (const placed of this.placed) this.addPane(scene, placed);
    const bars = this.bars(body).slice(0, barRows || Number(this.hasNews()));
    const rect = { ...body, y: terminal.height - bars.length, height: bars.length };
    if (bars.length > 0) scene.layers.push({ rect, content: bars });
    if (this.helping) scene.layers.push(helpLayer(terminal));
    return scene;
  }

  private get available(): PaneName[] {
    return paneNames.filter(
      (name) => name !== 'source' || name === this.focus || !this.session.lines.isEmpty,
    );
  }

  /** A maximised picture takes the bars' rows too where just those give it a sharp scale, as at 160x50 or 320x100. */
  private wantsBars(terminal: Size): boolean {
    if (terminal.height <= BAR_ROWS) return false;
    if (
      !this.arrangement.maximised ||
      this.pane(this.focus) !== this.panes.display ||
      this.panes.console.typing
    )
      return true;
    const picture = this.session.picture('window');
    const { scale, sharp } = fittingScale(picture, terminal);
    return (
      !sharp || scale === fittingScale(picture, { ...terminal, height: terminal.height - BAR_ROWS }).scale
    );
  }

  /** Worth a row of the picture when the bars have none of their own. */
  private hasNews(): boolean {
    const { stop } = this.session;
    return this.notice !== undefined || (stop !== undefined && !isExpected(stop.reason));
  }

  /** While it is typed in, the console grows upwards over the other panes as far as its output needs. */
  private place(body: Rect): Placed[] {
    const { console, clocks } = this.panes;
    const placed = this.arrangement.place(body, this.available, this.code, clocks.wantedHeight);
    if (!console.typing && (!this.answering || this.arrangement.maximised)) return placed;
    const rect = placed.find(({ name }) => name === 'console')?.rect ?? { ...body, height: 0 };
    const height = Math.min(body.height, Math.max(rect.height, console.wantedHeight(insideOf(rect).width)));
    const grown: Placed = {
      name: 'console',
      rect: { ...rect, y: body.height - height, height },
      tabs: ['console'],
    };
    return [...placed.filter(({ name }) => name !== 'console'), grown];
  }

  private addPane({ layers, pictures }: Scene, placed: Placed): void {
    const { name, rect } = placed;
    const pane = this.pane(name);
    const title = pane.title ?? (name === 'display' ? undefined : titleOf(name));
    const inside = title ? insideOf(rect) : rect;
    const focused = name === (this.panes.console.typing ? 'console' : this.focus);
    const hasRoom = inside.width > 0 && inside.height > 0;
    const content = this.contents.get(name) ?? (hasRoom ? pane.render(inside, focused) : {});
    if (restless.includes(name)) this.contents.set(name, content);
    if (title) layers.push({ rect, content: framed(placed, title, content, focused) });
    if (!content.picture) return;
    layers.push({ rect: content.picture.cells, content: 'canvas' });
    pictures.push(content.picture);
  }

  private bars({ width }: Size): Line[] {
    const { session, driver, notice, panes } = this;
    const { placement } = this.picturePane.viewport;
    const live = panes.display.isLive ? 'live planes ' : '';
    const folded = [...this.arrangement.folded].map((name) =>
      button(`+${titleOf(name)} `, 'name', { command: `pane ${name}` }),
    );
    const about = span(`${session.title}  ${live}${placement ? describe(placement) : ''} `, 'faint');
    return [
      statusBar(session, driver.running, notice, folded.length > 0 ? folded : [about], width),
      keyBar(this.hints(), width),
    ];
  }

  private hints(): readonly Hint[] {
    if (this.guestKeys) return guestHints(this.guestKeys.joystick);
    if (this.panes.console.typing) return consoleHints;
    if (this.answering) return answerHints;
    const { hints: own = [], editing } = this.pane(this.focus);
    return editing ? own : [...own, ...hints];
  }
}

function describe({ image, scale }: Placement): string {
  const advice = image.hires && scale < 1 ? '; + and g sharpen text' : '';
  return `${image.width}x${image.height} at ${Math.round(scale * 100)}%${advice}`;
}
