import type { Point } from '../../../base/geometry.ts';
import { hex } from '../../../base/numbers.ts';
import { Items, type Survey } from '../../../questions/browser/items.ts';
import { arrowsBeside, entriesOf, type Entry } from '../../../questions/browser/lines.ts';
import { browse, type BrowserRow } from '../../../questions/browser/rows.ts';
import { existingMappingOf } from '../../../questions/map/mapping.ts';
import { nearbyMapsOf } from '../../../questions/map/nearby.ts';
import type { Target } from '../../../target/target.ts';
import type { Activity } from '../activity.ts';
import type { Hint } from '../scene/hints.ts';
import { span } from '../text.ts';
import { Choice } from './browser/choice.ts';
import { entryLine } from './browser/colouring.ts';
import { Feeder } from './browser/feeder.ts';
import { commentDraft, fieldDraft, labelDraft, type Draft } from './browser/note-keys.ts';
import { breakpointToggle, CodePane } from './code.ts';
import type { Content } from './pane.ts';

/** From these widths there is room for more arrows, and for the instruction's words. */
const WIDE = 64;
const ROOMY = 110;
const MOST_STEPS_BACK = 100;
/** How far a key looks for the next routine. */
const ROUTINE_SEARCH_ROWS = 500;

const browsingHints: readonly Hint[] = [
  ['/', 'go to', '/'],
  ['Enter', 'follow', 'ENTER'],
  ['←', 'back', 'LEFT'],
  ['X', 'refs', 'X'],
  ['L', 'label', 'L'],
  [';', 'comment', ';'],
  ['U', 'unlabel', 'U'],
  ['F', 'field', 'F'],
  ['[ ]', 'routines'],
];
const choosingHints: readonly Hint[] = [
  ['Enter', 'go there', 'ENTER'],
  ['Esc', 'close', 'ESCAPE'],
];

/** What the browser needs of the screen around it. */
export interface Surroundings {
  repaint(): void;
  /** Opens the console for one command, which is begun. */
  draft(...draft: Draft): void;
  /** In the status line. */
  complain(text: string): void;
}

/** The code browser. */
export class DisassemblyPane extends CodePane<number> {
  private shown: Entry[] = [];
  /** Where the cursor was before each jump, and the first line then. */
  private readonly trail: { chosen?: number; top?: Entry }[] = [];
  private choice?: Choice;
  private isAllCode = false;
  private readonly feeder: Feeder;

  constructor(
    target: Target,
    private readonly activity: Activity,
    private readonly screen: Surroundings,
  ) {
    super(target);
    this.feeder = new Feeder(target, activity, () => screen.repaint());
  }

  get selected(): number {
    return this.chosen ?? this.target.pc;
  }

  get breakpointToggle(): string {
    return breakpointToggle(this.target.breakpoints.at(this.selected), hex(this.selected));
  }

  get hints(): readonly Hint[] {
    return this.choice ? choosingHints : browsingHints;
  }

  /** An address inside an instruction stands for that. */
  goTo(address: number): void {
    this.leaveTrail();
    this.chosen =
      nearbyMapsOf(this.target).at(address, this.activity.running).instructionAt(address)?.address ?? address;
    this.choice = undefined;
  }

  /** A note that is made while the program runs leaves the cursor where it is. */
  override commandDone(): void {
    if (!this.activity.running || this.target.stop) super.commandDone();
  }

  override key(name: string): boolean | string {
    return super.key(name) || (this.choice ? this.choose(this.choice, name) : this.act(name));
  }

  protected override goHome(): void {
    if (this.chosen !== undefined) this.leaveTrail();
    this.choice = undefined;
    super.goHome();
  }

  protected moveBy(distance: number): void {
    if (this.choice) return this.choice.moveBy(distance);
    this.chosen = this.selected;
    const items = new Items(this.target, this.survey, this.chosen);
    const item =
      distance < 0
        ? items.before(this.chosen, -distance).at(0)
        : items.from(this.chosen, distance + 1).at(-1);
    this.chosen = item?.address ?? this.chosen;
    // The text moves by a line, and not by a third of the pane.
    const top = this.shown.at(0)?.row.address ?? 0;
    if (Math.abs(distance) === 1 && this.chosen < top) this.shown = entriesOf([this.row]);
    else if (distance === 1 && this.lineOf(this.shown.slice(0, -1)) < 0) this.scrollToEnd();
  }

  protected pick({ y }: Point): void {
    if (this.choice) this.choice.pick(y);
    else this.chosen = this.shown.at(y)?.row.address ?? this.chosen;
  }

  protected draw(focused: boolean): Content {
    const { target, selected, chosen, area } = this;
    const progress = focused || chosen !== undefined ? this.feeder.goOn() : undefined;
    const mapped =
      progress === undefined ? '' : `mapped ${progress}%${this.activity.running ? ', more when paused' : ''}`;
    const note = [this.isAllCode ? 'all as code' : '', mapped, target.names.symbol(selected)]
      .filter(Boolean)
      .join(' · ');
    if (this.choice) return { ...this.choice.draw(area.width, area.height), note };

    this.shown = this.scrollTo(area.height);
    const seen = this.survey.mapAt && existingMappingOf(target)?.observations;
    const frames = seen?.instructions.size ? Math.max(1, seen.frames) : 0;
    const columns = { hasWords: area.width >= ROOMY, frames, selected };
    const arrows = arrowsBeside(this.shown, area.width >= WIDE ? 4 : 2);
    const lines = this.shown.map((entry, index) => {
      const line = entryLine(entry, arrows[index], columns);
      return entry.heading
        ? [span('   '), ...line]
        : this.marked(entry.row, line, entry.row.address === chosen);
    });
    return { lines, note };
  }

  /** A running PC is somewhere else at each look, and drawing the map for each would hold the program up. */
  private get survey(): Survey {
    const { running } = this.activity;
    const maps = nearbyMapsOf(this.target);
    const mapAt =
      running && this.chosen === undefined ? undefined : (address: number) => maps.at(address, running);
    return { mapAt, isAllCode: this.isAllCode };
  }

  private get row(): BrowserRow {
    return browse(this.target, this.survey, this.selected, 1)[0];
  }

  private act(key: string): boolean | string {
    const { screen } = this;
    if (key === '/') screen.draft('goto ');
    else if (key === 'ENTER' || key === 'RIGHT') this.follow();
    else if (key === 'BACKSPACE' || key === 'LEFT') this.goBack();
    else if (key === '[' || key === ']') this.goToRoutine(key === ']');
    else if (key === 'C') this.isAllCode = !this.isAllCode;
    else if (key === 'X')
      this.choice = Choice.ofReferences(this.target, this.hold().address, () => screen.repaint());
    else if (key === 'L') screen.draft(...labelDraft(this.hold()));
    else if (key === ';') screen.draft(...commentDraft(this.hold()));
    else if (key === 'F') this.draftField();
    else if (key === 'U') return this.unlabel();
    else return false;
    return true;
  }

  private choose({ selected }: Choice, key: string): boolean {
    if (['ESCAPE', 'BACKSPACE', 'LEFT', 'X'].includes(key)) this.choice = undefined;
    else if (key !== 'ENTER' && key !== 'RIGHT') return false;
    else if (selected !== undefined) this.goTo(selected);
    return true;
  }

  /** The row at the cursor, which no longer runs off with the PC. */
  private hold(): BrowserRow {
    this.chosen ??=
      this.shown.find(({ row }) => row.isPc && this.activity.running)?.row.address ?? this.selected;
    return this.row;
  }

  private follow(): void {
    const { leadsTo } = this.hold();
    if (leadsTo.length === 0) this.screen.complain('This line leads nowhere that is known');
    else if (leadsTo.length === 1) this.goTo(leadsTo[0]);
    else this.choice = Choice.among(this.target, leadsTo);
  }

  private leaveTrail(): void {
    if (this.trail.push({ chosen: this.chosen, top: this.shown.at(0) }) > MOST_STEPS_BACK) this.trail.shift();
  }

  private goBack(): void {
    const last = this.trail.pop();
    if (!last) return this.screen.complain('There is no earlier place to go back to');
    this.chosen = last.chosen;
    this.shown = last.top ? [last.top] : [];
  }

  private goToRoutine(isNext: boolean): void {
    const { address } = this.hold();
    const rows = browse(
      this.target,
      this.survey,
      address,
      ROUTINE_SEARCH_ROWS + 1,
      isNext ? 0 : ROUTINE_SEARCH_ROWS,
    );
    const others = (isNext ? rows : rows.toReversed()).filter((row) => row.address !== address);
    this.goTo((others.find(({ routine }) => routine) ?? others[others.length - 1]).address);
  }

  private draftField(): void {
    const draft = fieldDraft(this.target, this.hold());
    if (draft) this.screen.draft(...draft);
    else this.screen.complain('This line has no offset from an address register');
  }

  /** Also a label that a change of the code has left inside the line. */
  private unlabel(): string | true {
    const { address, size } = this.hold();
    const label = this.target.names.labelAt(address) ?? this.target.names.labelBefore(address + size - 1);
    if (label && label.value >= address) return `unlabel ${label.name}`;
    this.screen.complain('This line has no label');
    return true;
  }

  private lineOf(entries: readonly Entry[]): number {
    return entries.findIndex(({ row, heading }) => row.address === this.selected && !heading);
  }

  private scrollToEnd(): void {
    const { height } = this.area;
    this.shown = entriesOf(browse(this.target, this.survey, this.selected, height + 1, height)).slice(
      1 - height,
    );
  }

  /** Scrolls only when the cursor would be out of sight or in the last line, so that stepping keeps the text still. */
  private scrollTo(height: number): Entry[] {
    const { target, survey, selected } = this;
    const top = this.shown.at(0);
    const isNear = top && selected >= top.row.address && selected < top.row.address + 32 * height;
    if (isNear) {
      const still = entriesOf(browse(target, survey, top.row.address, height));
      const first = still.findIndex(
        ({ row, heading }) => row.address === top.row.address && heading === top.heading,
      );
      const kept = still.slice(Math.max(0, first)).slice(0, height);
      if (this.lineOf(kept.slice(0, -1)) >= 0) return kept;
    }
    const above = Math.floor(height / 3);
    const around = entriesOf(browse(target, survey, selected, height, above));
    return around.slice(Math.max(0, this.lineOf(around) - above)).slice(0, height);
  }
}
