import type { Session } from '../debugger/session.ts';
import { isCompiled } from '../debugger/source-places.ts';
import type { CellShape } from '../formats/blocks.ts';
import { keyBar, statusBar, titleBar } from './bars.ts';
import { type Driver, isExpected } from './driver.ts';
import { clamp, contains, type Point, type Rect, type Size } from '../debugger/geometry.ts';
import { answerHints, consoleHints, guestHints, helpLines, hints } from './keys.ts';
import { type CodePaneName, layOut, type PaneName, paneNames } from './layout.ts';
import { BitmapPane } from './panes/bitmap.ts';
import { ClocksPane } from './panes/clocks.ts';
import { ConsolePane } from './panes/console.ts';
import { ContourPane } from './panes/contour.ts';
import { DisassemblyPane } from './panes/disassembly.ts';
import { DisplayPane } from './panes/display.ts';
import type { Pane } from './panes/pane.ts';
import { RegistersPane } from './panes/registers.ts';
import { SourcePane } from './panes/source.ts';
import { fittingScale, type Placement } from './picture/viewport.ts';
import type { Layer } from './terminal/surface.ts';
import { fit, type Line, type Span, span, widthOf } from './text.ts';

export interface Scene {
  readonly layers: Layer[];
  readonly pictures: Placement[];
}

const BAR_ROWS = 2;

/** Which panes show where, and what they hold. */
export class View {
  readonly panes;
  private readonly console: ConsolePane;
  private focused: PaneName = 'display';
  /** Until the user has chosen, compiled code shows as source and any other as disassembly. */
  private chosenCode?: CodePaneName;
  maximised = false;
  cells: CellShape = 'half';
  helping = false;
  guestHasKeys = false;
  /** The console holds the answer to a click or a key, and grows to show it. */
  answering = false;
  /** The answer to the last key or click, in the status line. */
  notice?: Span;
  /** Later ones cover earlier ones. */
  private placed: [PaneName, Rect][] = [];
  private pictures: Placement[] = [];

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
    /** That of the session before a reload, whose arrangement and console go on. */
    previous?: View,
  ) {
    if (previous)
      ({ focused: this.focused, chosenCode: this.chosenCode, maximised: this.maximised } = previous);
    this.console = previous?.console ?? new ConsolePane();
    this.panes = {
      display: new DisplayPane(session, driver),
      bitmap: new BitmapPane(session, driver, (text) => this.say(text)),
      registers: new RegistersPane(session.machine, driver),
      clocks: new ClocksPane(session, driver),
      contour: new ContourPane(session, driver),
      disassembly: new DisassemblyPane(session),
      source: new SourcePane(session),
      console: this.console,
    } satisfies Record<PaneName | 'bitmap', Pane>;
  }

  get focus(): PaneName {
    return this.focused;
  }

  set focus(name: PaneName) {
    this.focused = name;
    if (name === 'source' || name === 'disassembly') this.chosenCode = name;
  }

  /** The pane that the keys for stepping and breakpoints go by. Where there is no source, it is the disassembly. */
  get code(): CodePaneName {
    const place = this.panes.source.selected;
    if (!place || !this.session.texts.lines(place.file))
      return this.focus === 'source' ? 'source' : 'disassembly';
    return this.chosenCode ?? (isCompiled(place.file) ? 'source' : 'disassembly');
  }

  /** The focus goes along if it is on the other of the two. */
  showCode(name: CodePaneName): void {
    if (this.focus === 'source' || this.focus === 'disassembly') this.focused = name;
    this.chosenCode = name;
  }

  pane(name: PaneName): Pane {
    return name === 'display' ? this.picturePane : this.panes[name];
  }

  private get picturePane(): DisplayPane | BitmapPane {
    return this.session.display === 'bitmap' ? this.panes.bitmap : this.panes.display;
  }

  paneAt(cell: Point): PaneName | undefined {
    return this.placed.findLast(([, rect]) => contains(rect, cell))?.[0];
  }

  moveFocus(by: 1 | -1): void {
    this.focus = paneNames[(paneNames.indexOf(this.focus) + by + paneNames.length) % paneNames.length];
    if (this.focus === 'source' && this.session.lines.isEmpty) this.moveFocus(by);
  }

  toggleMaximised(): void {
    this.maximised = !this.maximised;
  }

  /** In the status line, which always shows, and in the console, which remembers. */
  say(text: string): void {
    this.notice = span(text, 'strong');
    this.panes.console.print([text]);
  }

  /** The last scene's pictures with the display's renewed, for the frames between two scenes. */
  latestPictures(): Placement[] {
    const rect = this.placed.find(([name]) => name === 'display')?.[1];
    const picture = rect && this.session.display !== 'bitmap' && this.panes.display.render(rect).picture;
    return picture ? this.pictures.with(0, picture) : this.pictures;
  }

  scene(terminal: Size): Scene {
    const barRows = this.wantsBars(terminal) ? BAR_ROWS : 0;
    const body = { x: 0, y: 0, width: terminal.width, height: terminal.height - barRows };
    const scene: Scene = { layers: [], pictures: [] };
    this.placed = this.place(body);
    for (const [name, rect] of this.placed) this.addPane(scene, name, rect);
    this.pictures = scene.pictures;
    const bars = this.bars(body).slice(0, barRows || Number(this.hasNews()));
    const rect = { ...body, y: terminal.height - bars.length, height: bars.length };
    if (bars.length > 0) scene.layers.push({ rect, content: bars });
    if (this.helping) scene.layers.push(helpLayer(terminal));
    return scene;
  }

  /** A maximised picture takes the bars' rows too where just those give it a sharp scale, as at 160x50 or 320x100. */
  private wantsBars(terminal: Size): boolean {
    if (terminal.height <= BAR_ROWS) return false;
    if (!this.maximised || this.pane(this.focus) !== this.panes.display || this.panes.console.typing)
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
  private place(body: Rect): [PaneName, Rect][] {
    const { console, clocks } = this.panes;
    const code = this.session.lines.isEmpty ? undefined : this.code;
    const layout = this.maximised
      ? { [this.focus]: body }
      : layOut(body, this.focus, clocks.wantedHeight, code);
    if (console.typing || (this.answering && !this.maximised)) {
      const rect = layout.console ?? { ...body, height: 0 };
      const height = Math.min(body.height, Math.max(rect.height, console.wantedHeight(insideOf(rect).width)));
      layout.console = { ...rect, y: body.height - height, height };
    }
    return paneNames.flatMap((name) => (layout[name] ? [[name, layout[name]]] : []));
  }

  private addPane({ layers, pictures }: Scene, name: PaneName, rect: Rect): void {
    const pane = this.pane(name);
    const inside = pane.title ? insideOf(rect) : rect;
    const { lines = [], picture, note } = inside.width > 0 && inside.height > 0 ? pane.render(inside) : {};
    if (pane.title) {
      const focused = name === (this.panes.console.typing ? 'console' : this.focus);
      const edge = (text: string) => (rect.x > 0 ? [span(text, focused ? 'focus' : 'faint')] : []);
      const corner = edge(rect.y > 0 ? '├─' : '┌─');
      const title = [...corner, ...titleBar(pane.title, note, focused, inside.width)];
      const rows = Array.from({ length: inside.height }, (_, y) => [
        ...edge('│ '),
        ...fit(lines[y] ?? [], inside.width),
      ]);
      layers.push({ rect, content: [title, ...rows] });
    }
    if (picture) {
      layers.push({ rect: picture.cells, content: 'canvas' });
      pictures.push(picture);
    }
  }

  private bars({ width }: Size): Line[] {
    const { session, driver, notice, panes } = this;
    const { placement } = this.picturePane.viewport;
    const live = panes.display.isLive ? 'live planes ' : '';
    const about = `${session.title}  ${live}${placement ? describe(placement) : ''} `;
    return [
      statusBar(session, driver.running, notice, about, width),
      keyBar(
        this.guestHasKeys
          ? guestHints
          : panes.console.typing
            ? consoleHints
            : this.answering
              ? answerHints
              : hints,
        width,
      ),
    ];
  }
}

/** A pane has a title above it and, unless it is at the terminal's edge, a line to its left. */
function insideOf({ x, y, width, height }: Rect): Rect {
  const edge = x > 0 ? 2 : 0;
  return { x: x + edge, y: y + 1, width: width - edge, height: height - 1 };
}

function describe({ image, scale }: Placement): string {
  return `${image.width}x${image.height} at ${Math.round(scale * 100)}%`;
}

function helpLayer(terminal: Size): Layer {
  const content = [[span(' Keys', 'strong')], ...helpLines];
  const width = clamp(Math.max(...content.map(widthOf)) + 2, 1, terminal.width);
  const height = clamp(content.length + 2, 1, terminal.height);
  const rect = { x: (terminal.width - width) >> 1, y: (terminal.height - height) >> 1, width, height };
  return { rect, content, bordered: true };
}
