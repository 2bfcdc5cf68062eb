import { clamp, contains, type Dimensions, type Point, type Rect } from '../../../base/geometry.ts';
import { counted, oneLine } from '../../../base/text.ts';
import { isExpected } from '../../../target/stops/stop-event.ts';
import type { Target } from '../../../target/target.ts';
import type { Activity } from '../activity.ts';
import { usualHints } from '../controls/keys.ts';
import type { Content } from '../panes/pane.ts';
import { fittingScale, type Projection } from '../picture/viewport.ts';
import type { Layer } from '../terminal/surface.ts';
import { button, fit, span, spanAt, wrap, type Click, type Line } from '../text.ts';
import type { View } from '../view.ts';
import type { PlacedPane } from './arrangement.ts';
import { keyBar, statusBar } from './bars.ts';
import { helpLayer, helpPages } from './help.ts';
import { answerHints, consoleHints, guestHints, type Hint } from './hints.ts';
import type { PaneName } from './layout.ts';
import { insideOf, titled, titleOf } from './title-bar.ts';

interface Scene {
  readonly layers: Layer[];
  readonly pictures: Projection[];
}

const BAR_ROWS = 2;
const MAX_ERROR_SHARE = 1 / 4;
/** While the program runs these are wholly new each time, which is a blur to the eye and a load on the link. */
const restless: readonly PaneName[] = ['variables', 'stack', 'memory', 'copper', 'disassembly', 'source'];
const RESTLESS_TICKS = 5;

/** Lays the panes, the bars and the help out as layers, and knows what it has put at each cell. */
export class Composer {
  /** If the help that shows has one. */
  nextHelpPage?: number;
  /** Later ones cover earlier ones. */
  private placed: PlacedPane[] = [];
  private shown: Scene = { layers: [], pictures: [] };
  private readonly contents = new Map<PaneName, Content>();
  private ticks = 0;

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
    readonly view: View,
  ) {}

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

  /** The last scene's pictures with the display's renewed, for the frames between two scenes. */
  latestPictures(): Projection[] {
    const { pictures } = this.shown;
    const rect = this.placed.find(({ name }) => name === 'display')?.rect;
    const picture =
      rect &&
      this.view.picturePane === this.view.panes.display &&
      this.view.panes.display.render(rect).picture;
    return picture ? pictures.with(0, picture) : pictures;
  }

  /** A `tick` is for no other reason than that the program has run on. */
  scene(terminal: Dimensions, tick: boolean): Scene {
    const barRows = this.wantsBars(terminal) ? BAR_ROWS : 0;
    const error = this.errorLines(terminal);
    const body = { x: 0, y: 0, width: terminal.width, height: terminal.height - barRows - error.length };
    const scene: Scene = { layers: [], pictures: [] };
    if (!tick || ++this.ticks % RESTLESS_TICKS === 0) this.contents.clear();
    this.view.picturePane.viewport.usePixels(this.view.arrangement.pixels.cell);
    this.placed = this.place(body);
    for (const placed of this.placed) this.addPane(scene, placed);
    if (error.length > 0)
      scene.layers.push({ rect: { ...body, y: body.height, height: error.length }, content: error });
    const shownBars = barRows || (this.hasNews() ? 1 : 0);
    const rect = { ...body, y: terminal.height - shownBars, height: shownBars };
    if (shownBars > 0) scene.layers.push({ rect, content: this.bars(body).slice(0, shownBars) });
    const { helpPage } = this.view;
    this.nextHelpPage = helpPage && helpPage < helpPages(terminal) ? helpPage + 1 : undefined;
    if (helpPage) scene.layers.push(helpLayer(terminal, helpPage));
    this.shown = scene;
    return scene;
  }

  private errorLines({ width, height }: Dimensions): Line[] {
    const [headline, ...excerpt] = this.view.buildError?.split('\n') ?? [];
    if (!headline) return [];
    const lines = [
      ...wrap(span(headline, 'fault'), width, 0),
      ...excerpt.map((text) => [span(text, 'error')]),
    ];
    return lines.slice(0, height * MAX_ERROR_SHARE).map((line) => fit(line, width));
  }

  /** A maximised picture takes the bars' rows too where just those give it a sharp scale, as at 160x50 or 320x100. */
  private wantsBars(terminal: Dimensions): boolean {
    if (terminal.height <= BAR_ROWS) return false;
    const { arrangement, focus, panes } = this.view;
    const showsOnlyDisplay =
      arrangement.maximised && this.view.pane(focus) === panes.display && !panes.console.typing;
    if (!showsOnlyDisplay || this.view.buildError || arrangement.pixels.protocol) return true;
    const picture = this.target.picture('window');
    const { scale, sharp } = fittingScale(picture, terminal);
    return (
      !sharp || scale === fittingScale(picture, { ...terminal, height: terminal.height - BAR_ROWS }).scale
    );
  }

  /** Worth a row of the picture when the bars have none of their own. */
  private hasNews(): boolean {
    const { stop } = this.target;
    return this.view.notice !== undefined || (stop !== undefined && !isExpected(stop));
  }

  private place(body: Rect): PlacedPane[] {
    const { arrangement, available, code, answering, panes } = this.view;
    const { fills, breakpoints } = this.target;
    const idle = [
      ...(fills.contour ? [] : (['contour'] as const)),
      ...(breakpoints.all.length > 0 ? [] : (['breakpoints'] as const)),
    ];
    const clockRows = panes.clocks.wantedHeight;
    const placed = arrangement.place(body, {
      available,
      idle,
      code,
      clockRows,
      isTall: panes.display.isTall(),
    });
    const grows = panes.console.typing || (answering && !arrangement.maximised);
    return grows ? this.withConsoleGrown(placed, body) : placed;
  }

  /** Over the panes to its left if its lines are too long, and over those above it as far as they need. */
  private withConsoleGrown(placed: readonly PlacedPane[], body: Rect): PlacedPane[] {
    const { console } = this.view.panes;
    const others = placed.filter(({ name }) => name !== 'console');
    const own = placed.find(({ name }) => name === 'console')?.rect ?? { ...body, height: 0 };
    const wide = console.wantedWidth > insideOf(own).width ? { ...own, x: 0, width: own.x + own.width } : own;
    const wanted = clamp(console.wantedHeight(insideOf(wide).width), own.height, body.height);
    const leavesOnlyTitle = others.some(
      ({ rect }) => rect.x === wide.x && rect.y === body.height - wanted - 1,
    );
    const height = leavesOnlyTitle ? wanted + 1 : wanted;
    return [
      ...others,
      { name: 'console', rect: { ...wide, y: body.height - height, height }, tabs: ['console'] },
    ];
  }

  private addPane({ layers, pictures }: Scene, placed: PlacedPane): void {
    const { name, rect } = placed;
    const pane = this.view.pane(name);
    const title = pane.title ?? (name === 'display' ? undefined : titleOf(name));
    const inside = title ? insideOf(rect) : rect;
    const focused = name === (this.view.panes.console.typing ? 'console' : this.view.focus);
    const hasRoom = inside.width > 0 && inside.height > 0;
    const content = this.contents.get(name) ?? (hasRoom ? pane.render(inside, focused) : {});
    if (restless.includes(name)) this.contents.set(name, content);
    if (title) layers.push({ rect, content: titled(placed, title, content, focused) });
    if (!content.picture) return;
    layers.push({ rect: content.picture.cells, content: 'canvas' });
    pictures.push(content.picture);
  }

  private bars({ width }: Dimensions): Line[] {
    const { target, activity } = this;
    const { building, panes } = this.view;
    const notice =
      building === undefined ? this.view.notice : span(`building: ${oneLine(building)}`, 'strong');
    const { projection } = this.view.picturePane.viewport;
    const live = panes.display.isLive ? 'live planes ' : '';
    const { hiddenRows } = panes.display.lettering;
    const more = hiddenRows > 0 ? `↑↓ ${counted(hiddenRows, 'more line')}; ` : '';
    const folded = [...this.view.arrangement.folded].map((name) =>
      button(`+${titleOf(name)} `, 'name', { command: `pane ${name}` }),
    );
    const about = [
      span(`${target.title}  `, 'faint'),
      span(`${more}${live}${projection ? describe(projection) : ''} `, 'faint'),
      this.view.arrangement.pixels.remark,
    ];
    return [
      statusBar(target, activity, notice, folded.length > 0 ? folded : about, width),
      keyBar(this.hints(), width),
    ];
  }

  private hints(): readonly Hint[] {
    if (this.view.guestKeys) return guestHints(this.view.guestKeys.joystick);
    if (this.view.panes.console.typing) return consoleHints;
    if (this.view.answering) return answerHints;
    const { hints: own = [], editing } = this.view.pane(this.view.focus);
    return editing ? own : [...own, ...usualHints];
  }
}

function describe({ image, scale, pixelsACell, letters }: Projection): string {
  const advice = image.hires && scale < 1 && !pixelsACell && !letters ? '; + and g sharpen text' : '';
  return `${image.width}x${image.height} at ${Math.round(scale * 100)}%${advice}`;
}
