/** Reads the text of pictures. What it works out for a set of fonts is kept for as long as the fonts stay. */
import type { Font } from '../../target/fonts/font.ts';
import type { Picture } from '../../video/picture.ts';
import { Clues } from './clues.ts';
import { facesOf, type Face } from './face.ts';
import { inked } from './ink.ts';
import { linesOf, type TextLine } from './lines.ts';
import { Page } from './page.ts';
import type { Phrase } from './phrases.ts';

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
  private phrases: readonly (readonly Phrase[])[] = [];
  private lines: readonly TextLine[] = [];

  read(picture: Picture, fonts: readonly Font[]): readonly TextLine[] {
    this.prepare(picture, fonts);
    const phrases = this.passes.map(({ inks, page }) => page.read(inked(picture, inks)));
    const isSame =
      phrases.length === this.phrases.length && phrases.every((own, at) => own === this.phrases[at]);
    if (!isSame) this.lines = linesOf(phrases.flat(), picture.width, picture.height);
    this.phrases = phrases;
    return this.lines;
  }

  private prepare(picture: Picture, fonts: readonly Font[]): void {
    const distinct = new Map(fonts.map((font) => [lookOf(font), font]));
    const scales = scalesOf(picture);
    const mode = JSON.stringify(scales);
    const isSame = distinct.size === this.looks.length && this.looks.every((look) => distinct.has(look));
    if (isSame && mode === this.mode) return;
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
  }
}
