/** Tells by their names which disks belong together, and in what order. */
import type { Path } from '../../formats/tree.ts';

const EXTENSIONS = /(\.(adf|adz|dms|ipf|gz|zip|lha|lzh))+$/i;
/** Each finds what is before a disk's number or letter, that itself, and what follows. */
const NUMBERINGS = [
  /^(.*dis[ck][ ._#-]*)(\d{1,2}|[a-z])(?![a-z\d])(.*)$/is,
  /^(.*?)(\d{1,2})([ _-]?of[ _-]?\d.*)$/is,
  // The last part of a version is none.
  /^(.*)(?<!\d|\d[._]|(?:^|[ ._-])v)(\d{1,2})([)\]]?)$/is,
  /^(.*[ ._([-](?:d|dsk)?)([a-z]|\d)([)\]]?)$(?<!\d[._]\d)/is,
  /^(.*[a-z\d])([A-H])()$/s,
];

function numbering(path: Path) {
  const name = path.join('/');
  const stem = name.replace(EXTENSIONS, '');
  const match = NUMBERINGS.map((pattern) => pattern.exec(stem)).find(Boolean);
  if (!match) return undefined;
  const [, before, mark, after] = match;
  const isLetter = Number.isNaN(Number(mark));
  return {
    set: `${before} ${isLetter} ${name.slice(stem.length)}`.toLowerCase(),
    number: isLetter ? parseInt(mark, 36) - 9 : Number(mark),
    after,
  };
}

/** From 1. */
export const numberInSet = (path: Path) => numbering(path)?.number;

/** Those of `others` that follow a disk of a set, with no number missing. */
export function laterDisks<Disk extends { readonly path: Path }>(
  first: Path,
  others: readonly Disk[],
): Disk[] {
  const own = numbering(first);
  if (!own) return [];
  const members = others
    .map((disk) => ({ disk, ...numbering(disk.path) }))
    .filter(({ set }) => set === own.set);
  const later: Disk[] = [];
  for (;;) {
    const versions = members.filter(({ number }) => number === own.number + later.length + 1);
    const next = versions.find(({ after }) => after === own.after) ?? versions.at(0);
    if (!next) return later;
    later.push(next.disk);
  }
}

/** Each disk that is not a later one of a set. */
export function firstDisks<Disk extends { readonly path: Path }>(disks: readonly Disk[]): Disk[] {
  const later = new Set(
    disks.flatMap(({ path }) => (numberInSet(path) === 1 ? laterDisks(path, disks) : [])),
  );
  return disks.filter((disk) => !later.has(disk));
}
