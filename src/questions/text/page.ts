/** All the text of a picture in some faces: what is sure, and then what is in step with that. */
import { Band } from './band.ts';
import { Changes } from './changes.ts';
import type { Clues, Sighting } from './clues.ts';
import type { Face } from './face.ts';
import { inksIn, isSameInk, type Inked } from './ink.ts';
import { isCrowded, isInStep, isPlain, phrasesIn, type Phrase } from './phrases.ts';

/** The most blank rows between two lines of one text. */
const MAX_LEADING = 4;

const isSameBand = (a: Sighting, b: Sighting) =>
  a.top === b.top && a.face === b.face && isSameInk(a.ink, b.ink);

/** Of a band, the faint phrases that a chain of spaces leads to from one that is taken. */
function withFaint(band: readonly Phrase[], taken: ReadonlySet<Phrase>): Phrase[] {
  const reached = new Set(band.filter((phrase) => taken.has(phrase)));
  const reach = (from: number, to: number) => {
    const isClear = !band[Math.max(from, to)].marks[0].followsBlot;
    if (reached.has(band[from]) && isClear && !isCrowded(band[to]) && isInStep(band[to], band[from]))
      reached.add(band[to]);
  };
  for (let at = 1; at < band.length; at++) reach(at - 1, at);
  for (let at = band.length - 1; at > 0; at--) reach(at, at - 1);
  return [...reached];
}

/** From one line to the next, where some lines show that. */
function pitchOf(lines: readonly Phrase[]): number {
  const { height } = lines[0].face.font;
  const steps = lines.slice(1).map(({ top }, index) => top - lines[index].top);
  const likely = steps.filter((step) => step >= height && step <= height + MAX_LEADING);
  return likely.length > 0 ? Math.min(...likely) : height;
}

/** It keeps what it has read, and reads again only the rows that differ from the last picture's. */
export class Page {
  private picture?: Inked;
  /** By their top rows. */
  private sightings: Sighting[][] = [];
  private bands: { readonly sighting: Sighting; readonly phrases: readonly Phrase[] }[][] = [];

  constructor(private readonly clues: Clues) {}

  read(picture: Inked): readonly Phrase[] {
    const changes = new Changes(this.picture, picture);
    this.picture = picture;
    const holds = ({ top, face }: Sighting) => !changes.within(top - 1, top + face.font.height + 1);
    const rows = { length: picture.height };
    this.bands = Array.from(rows, (_, top) =>
      (this.bands.at(top) ?? []).filter(({ sighting }) => holds(sighting)),
    );
    this.sightings = Array.from(rows, (_, top) => (this.sightings.at(top) ?? []).filter(holds));
    this.clues.search(picture, changes, this.sightings);

    const bands = this.sightings.flat().map((sighting) => this.bandAt(picture, sighting));
    const all = bands.flat();
    const inUse = new Set(all.filter(({ standing }) => standing === 'sure').map(({ face }) => face));
    const taken = new Set(all.filter(({ standing, face }) => standing !== 'faint' && inUse.has(face)));
    const found = bands.flatMap((band) => withFaint(band, taken));
    const linesIn = (face: Face) => found.filter((phrase) => phrase.face === face);
    const fixed = [...inUse].filter(({ isFixed }) => isFixed);
    return [
      ...found,
      ...fixed.flatMap((face) => this.linesOfMarks(picture, linesIn(face))),
      ...found.flatMap((phrase) => this.marksBeside(picture, phrase)),
    ];
  }

  private bandAt(picture: Inked, sighting: Sighting): readonly Phrase[] {
    const level = this.bands[sighting.top];
    const known = level.find((band) => isSameBand(band.sighting, sighting));
    if (known) return known.phrases;
    const phrases = phrasesIn(new Band(picture, sighting));
    level.push({ sighting, phrases });
    return phrases;
  }

  /** Marks of another ink in the spaces of a phrase or at its ends, such as a dash under the cursor. */
  private marksBeside(picture: Inked, phrase: Phrase): Phrase[] {
    const { face, top, marks, standing } = phrase;
    if (!face.isFixed || standing === 'faint' || !marks.every(isPlain)) return [];
    const { space, height } = face.font;
    const taken = new Set(marks.map(({ x }) => x));
    const found: Phrase[] = [];
    for (let x = marks[0].x - 2 * space; x <= marks[marks.length - 1].x + 2 * space; x += space) {
      if (taken.has(x) || x < 0 || x + space > picture.width) continue;
      const inks = inksIn(picture, { x, y: top, width: space, height });
      for (const ink of inks.length === 2 ? inks : []) {
        for (const other of this.bandAt(picture, { face, ink, top })) {
          const own = other.marks.filter((mark) => mark.x === x);
          if (own.length > 0) found.push({ ...other, marks: own });
        }
      }
    }
    return found;
  }

  /** Lines with no telling letter, such as a row of dashes, that are next to lines of one fixed face. */
  private linesOfMarks(picture: Inked, lines: readonly Phrase[]): Phrase[] {
    const pitch = pitchOf(lines);
    const models = lines.filter(({ standing }) => standing === 'sure');
    const tried: Sighting[] = [];
    const added: Phrase[] = [];
    for (const model of models) {
      const { face, ink } = model;
      for (const top of [model.top - pitch, model.top + pitch]) {
        const sighting = { face, ink, top };
        const isIt = (other: Sighting) => isSameBand(other, sighting);
        const isInside = top >= 0 && top + face.font.height <= picture.height;
        if (!isInside || this.sightings[top].some(isIt) || tried.some(isIt)) continue;
        tried.push(sighting);
        const phrases = this.bandAt(picture, sighting).filter(
          (phrase) => !isCrowded(phrase) && isInStep(phrase, model),
        );
        added.push(...phrases);
        models.push(...phrases.slice(0, 1));
      }
    }
    return added;
  }
}
