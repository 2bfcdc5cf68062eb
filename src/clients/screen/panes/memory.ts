import { isMistake } from '../../../base/errors.ts';
import { clamp, type Point } from '../../../base/geometry.ts';
import { hex, hexDigits } from '../../../base/numbers.ts';
import type { Followed } from '../../../commands/language/viewpoint.ts';
import { ADDRESS_MASK } from '../../../machine/regions.ts';
import type { Target } from '../../../target/target.ts';
import type { Hint } from '../scene/hints.ts';
import { span, type Line } from '../text.ts';
import type { Style } from '../theme.ts';
import type { Content } from './pane.ts';
import { ScrollingPane } from './scrolling.ts';

const ADDRESS_WIDTH = 8;
/** Four digits and a blank. */
const WORD_WIDTH = 5;
/** With each byte as a character too. */
const rowWidth = (bytes: number) => ADDRESS_WIDTH + (bytes / 2) * WORD_WIDTH + 1 + bytes;

const lookingHints: readonly Hint[] = [
  ['Enter', 'edit', 'ENTER'],
  ['m', 'follow', 'm'],
];
const editingHints: readonly Hint[] = [
  ['0-9 a-f', 'overwrite'],
  ['Arrows', 'move'],
  ['Esc', 'done', 'ESCAPE'],
];

/** Memory from where an expression points, with the bytes that changed when the machine last ran. */
export class MemoryPane extends ScrollingPane {
  editing = false;
  private place: Followed;
  /** Where the expression pointed when it was last asked. The pane goes there whenever that changes. */
  private followed?: number;
  private top = 0;
  private cursor = 0;
  /** The first of a byte's two digits, until the second is typed. */
  private digit = '';
  private perRow = 16;
  private seen = { cycle: 0, bytes: new Map<number, number>() };
  private earlier = new Map<number, number>();

  constructor(private readonly target: Target) {
    super();
    this.place = { text: 'a0', address: () => target.machine.register('a0') };
  }

  get hints(): readonly Hint[] {
    return this.editing ? editingHints : lookingHints;
  }

  follow(place: Followed): void {
    this.place = place;
    this.followed = undefined;
    this.keepUp();
  }

  override key(name: string): boolean | string {
    if (!this.editing) this.keepUp();
    if (this.editing && /^[\da-f]$/i.test(name)) return this.type(name);
    if (name === 'LEFT') this.moveTo(this.cursor - 1);
    else if (name === 'RIGHT') this.moveTo(this.cursor + 1);
    else if (name === 'ENTER') this.editing = !this.editing;
    else if (name === 'ESCAPE' && this.editing) this.editing = false;
    else if (!super.key(name)) return this.editing && name.length === 1;
    this.digit = '';
    return true;
  }

  protected moveBy(rows: number): void {
    this.moveTo(this.cursor + rows * this.perRow);
  }

  protected goHome(): void {
    this.followed = undefined;
  }

  /** A click on the byte that is already selected edits it. */
  protected pick({ x, y }: Point): void {
    const { perRow } = this;
    const column = x - ADDRESS_WIDTH;
    const character = column - (perRow / 2) * WORD_WIDTH - 1;
    const byte = character >= 0 ? character : Math.floor((2 * column + 1) / WORD_WIDTH);
    const before = this.cursor;
    this.moveTo(this.top + y * perRow + clamp(byte, 0, perRow - 1));
    this.editing ||= this.cursor === before;
    this.digit = '';
  }

  protected draw(focused: boolean): Content {
    const { area } = this;
    this.editing &&= focused;
    this.perRow = [32, 16, 8].find((bytes) => rowWidth(bytes) <= area.width) ?? 8;
    const trouble = this.editing ? undefined : this.keepUp();
    this.moveTo(this.cursor);
    this.look(area.height * this.perRow);
    const lines = Array.from({ length: area.height }, (_, y) =>
      this.row(this.top + y * this.perRow, focused),
    );
    const cursor = this.target.names.symbol(this.cursor) ?? hex(this.cursor);
    return {
      lines,
      note: trouble ?? (this.editing || this.cursor !== this.followed ? cursor : this.place.text),
    };
  }

  private keepUp(): string | undefined {
    try {
      const followed = this.place.address() & ADDRESS_MASK;
      const isInSight =
        this.followed !== undefined && followed >= this.top && followed < this.top + this.seen.bytes.size;
      if (followed !== this.followed && !isInSight) this.top = followed & ~1;
      if (followed !== this.followed) this.cursor = this.followed = followed;
      return undefined;
    } catch (error) {
      if (!isMistake(error)) throw error;
      return error.message;
    }
  }

  private moveTo(address: number): void {
    const { perRow, top, area } = this;
    this.cursor = clamp(address, 0, ADDRESS_MASK);
    const row = Math.floor((this.cursor - top) / perRow);
    this.top = Math.max(0, top + (row - clamp(row, 0, area.height - 1)) * perRow);
  }

  private type(digit: string): true | string {
    this.digit += digit;
    if (this.digit.length < 2) return true;
    const command = `poke.b ${hex(this.cursor)} $${this.digit}`;
    this.digit = '';
    this.moveTo(this.cursor + 1);
    return command;
  }

  private look(length: number): void {
    const { machine } = this.target;
    if (machine.cycle !== this.seen.cycle) this.earlier = this.seen.bytes;
    const bytes = [...machine.peekBytes(this.top, length)].map((byte, at) => [this.top + at, byte] as const);
    for (const [address, byte] of bytes) if (!this.earlier.has(address)) this.earlier.set(address, byte);
    this.seen = { cycle: machine.cycle, bytes: new Map(bytes) };
  }

  private styleOf(address: number, byte: number): Style {
    if (byte !== this.earlier.get(address)) return 'changed';
    if (address === this.followed) return 'key';
    return byte ? 'plain' : 'faint';
  }

  private row(start: number, focused: boolean): Line {
    const bytes = Array.from({ length: this.perRow }, (_, at) => {
      const byte = this.seen.bytes.get(start + at) ?? 0;
      const isCursor = start + at === this.cursor;
      const style = isCursor && focused ? 'selected' : this.styleOf(start + at, byte);
      const digits = isCursor && this.digit ? `${this.digit}_` : hexDigits(byte, 2);
      return { digits, style, character: String.fromCharCode(byte).replace(/[^ -~]/, '·') };
    });
    const words = bytes.flatMap(({ digits, style }, at) => [span(digits, style), span(at % 2 ? ' ' : '')]);
    const text = bytes.map(({ character, style }) => span(character, style));
    const hasRoom = rowWidth(this.perRow) <= this.area.width;
    return [
      span(`${hex(start & ADDRESS_MASK)} `, 'name'),
      ...words,
      ...(hasRoom ? [span(' '), ...text] : []),
    ];
  }
}
