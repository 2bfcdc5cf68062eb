/** Reads the text of pictures. What it works out for a set of fonts is kept for as long as the fonts stay. */
import type { Font } from '../../target/fonts/font.ts';
import type { Picture } from '../../video/picture.ts';
import { Clues } from './clues.ts';
import { facesOf, type Face } from './face.ts';
import { inked } from './ink.ts';
import { linesOf, type TextLine } from './lines.ts';
import { Page } from './page.ts';

const looks = new WeakMap<Font, string>();

/** The same for two copies of a font. */
export function lookOf(font: Font): string {
  const look = looks.get(font) ?? JSON.stringify({ ...font, name: undefined });
  looks.set(font, look);
  return look;
}

/** Lores letters are twice as wide in a picture that has hires rows, and twice as high in an interlaced one. */
const scalesOf = ({ hires, woven }: Picture) =>
  (hires ? [1, 2] : [1]).flatMap((across) => (woven ? [1, 2] : [1]).map((down) => ({ across, down })));

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength);

const isSamePicture = (a: Picture, b: Picture) =>
  a.width === b.width &&
  bytesOf(a.colours).equals(bytesOf(b.colours)) &&
  bytesOf(a.registers).equals(b.registers);

/** Keeps what was asked for in the last round. */
class Recent<Value> {
  private before = new Map<string, Value>();
  private now = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    const value = this.now.get(key) ?? this.before.get(key) ?? make();
    this.now.set(key, value);
    return value;
  }

  nextRound(): void {
    this.before = this.now;
    this.now = new Map();
  }
}

export class Reader {
  private readonly faces = new Recent<Face[]>();
  private looks: readonly string[] = [];
  private mode = '';
  /** One for plain letters, and one for each ink of several registers. */
  private passes: { readonly inks?: readonly number[]; readonly page: Page }[] = [];
  private picture?: Picture;
  private lines: readonly TextLine[] = [];

  read(picture: Picture, fonts: readonly Font[]): readonly TextLine[] {
    const hasOtherFonts = this.prepare(picture, fonts);
    if (!hasOtherFonts && this.picture && isSamePicture(this.picture, picture)) return this.lines;
    this.picture = picture;
    const phrases = this.passes.flatMap(({ inks, page }) => page.read(inked(picture, inks)));
    this.lines = linesOf(phrases, picture.width, picture.height);
    return this.lines;
  }

  /** Says whether anything has changed. */
  private prepare(picture: Picture, fonts: readonly Font[]): boolean {
    const distinct = new Map(fonts.map((font) => [lookOf(font), font]));
    const scales = scalesOf(picture);
    const mode = JSON.stringify(scales);
    const isSame = distinct.size === this.looks.length && this.looks.every((look) => distinct.has(look));
    if (isSame && mode === this.mode) return false;
    this.looks = [...distinct.keys()];
    this.mode = mode;
    this.faces.nextRound();
    const facesFor = (font: Font) =>
      scales.flatMap(({ across, down }) =>
        this.faces.get(`${across} ${down} ${lookOf(font)}`, () => facesOf(font, across, down)),
      );
    const all = [...distinct.values()];
    this.passes = [...new Map(all.map(({ inks }) => [inks?.join(), inks]))].map(([key, inks]) => ({
      inks,
      page: new Page(new Clues(all.filter((font) => font.inks?.join() === key).flatMap(facesFor))),
    }));
    return true;
  }
}
