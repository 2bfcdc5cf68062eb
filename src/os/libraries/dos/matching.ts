/** Patterns, and the search for files that fit one. A parsed pattern is its own text. */
import { inCapitals } from '../../../formats/disks/dos-blocks.ts';
import type { Path } from '../../../formats/tree.ts';
import { DosError, DosFailure, fail, trying } from '../../files/errors.ts';
import { addPart, filePartAt, isTop } from '../../files/paths.ts';
import { isWild } from '../../files/patterns.ts';
import { SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { freeVec } from '../exec/memory.ts';
import { setSignals } from '../exec/signals.ts';
import { existingPath, findPath } from './assigns.ts';
import { allocate, giveText, setIoErr, type DosCall, type DosPart } from './context.ts';
import { sharedLock } from './dos-list.ts';
import { fillInfo, listFolder, matcherOf } from './examining.ts';
import { closeHandle } from './handles.ts';
import { factsAt } from './locks.ts';

const Anchor = {
  base: 0,
  current: 4,
  breakBits: 8,
  foundBreak: 12,
  flags: 16,
  room: 18,
  info: 20,
  buffer: 280,
};
const AnchorFlag = { isWild: 2, enterFolder: 4, leftFolder: 8, folderChanged: 64 };
/** An AChain, with what is still to be given behind it. */
const Chain = { lock: 8, info: 12, pending: 276, last: 280, bytes: 284 };
/** Each match has the next, then its name and its path with a NUL each. */
const Pending = { isLeft: 4, texts: 5 };

export interface Match {
  /** As the pattern spells the way to it. */
  readonly name: string;
  readonly path: Path;
}

const childrenOf = (
  system: System,
  { name, path }: Match,
  fits: (name: string) => boolean = () => true,
): Match[] =>
  listFolder(system, path)
    .filter((child) => fits(child.name))
    .map((child) => ({ name: addPart(name, child.name), path: [...path, child.name] }));

export function matchesFor(system: System, pattern: string): Match[] {
  if (!isWild(pattern) || existingPath(system, pattern))
    return [{ name: pattern, path: findPath(system, pattern) }];
  const start = pattern.slice(0, filePartAt(pattern.slice(0, pattern.search(/[?#([~%']/))));
  const parts = pattern.slice(start.length).split('/');
  return parts
    .filter(Boolean)
    .reduce<Match[]>(
      (found, part) =>
        found
          .filter(({ path }) => factsAt(system, path).size === undefined)
          .flatMap((folder) => childrenOf(system, folder, matcherOf(system, part))),
      [{ name: start, path: findPath(system, start) }],
    );
}

function addPending(system: System, chain: number, matches: readonly Match[], isLeft = false): void {
  for (const { name, path } of matches.toReversed()) {
    const texts = `${name}\0${path.join('/')}`;
    const node = allocate(system, Pending.texts + texts.length + 1);
    system.setLong(node, system.long(chain + Chain.pending));
    system.setByte(node + Pending.isLeft, Number(isLeft));
    system.setText(node + Pending.texts, texts, Infinity);
    system.setLong(chain + Chain.pending, node);
  }
}

function matchAt(system: System, node: number): Match {
  const name = system.text(node + Pending.texts);
  return {
    name,
    path: system
      .text(node + Pending.texts + name.length + 1)
      .split('/')
      .filter(Boolean),
  };
}

/** Makes the first that is pending the last that was given. */
function advance(system: System, chain: number): number {
  const node = system.long(chain + Chain.pending);
  freeVec(system, system.long(chain + Chain.last));
  system.setLongs(chain, [Chain.last, node], [Chain.pending, node && system.long(node)]);
  return node;
}

function matchNext(system: System, anchor: number): void {
  const chain = system.long(anchor + Anchor.base) || fail(DosError.NoMoreEntries);
  const flags = system.byte(anchor + Anchor.flags);
  const breakBits = system.long(anchor + Anchor.breakBits);
  const breaks = breakBits && setSignals(system, 0, breakBits) & breakBits;
  system.setLong(anchor + Anchor.foundBreak, breaks);
  if (breaks) fail(DosError.Break);
  const last = system.long(chain + Chain.last);
  const folder =
    last && flags & AnchorFlag.enterFolder && !system.byte(last + Pending.isLeft) && matchAt(system, last);
  if (folder && factsAt(system, folder.path).size === undefined) {
    addPending(system, chain, [folder], true);
    addPending(system, chain, childrenOf(system, folder));
  }
  let node: number;
  do node = advance(system, chain) || fail(DosError.NoMoreEntries);
  while (!system.files.find(matchAt(system, node).path));
  const { name, path } = matchAt(system, node);
  const news = AnchorFlag.folderChanged | (system.byte(node + Pending.isLeft) && AnchorFlag.leftFolder);
  system.setByte(anchor + Anchor.flags, (flags & ~AnchorFlag.enterFolder & ~AnchorFlag.leftFolder) | news);
  closeHandle(system, system.long(chain + Chain.lock));
  system.setLong(chain + Chain.lock, sharedLock(system, isTop(path) ? path : path.slice(0, -1)));
  fillInfo(system, anchor + Anchor.info, factsAt(system, path));
  system.setBytes(chain + Chain.info, system.bytes(anchor + Anchor.info, SizeOf.fileInfoBlock));
  const room = system.word(anchor + Anchor.room);
  if (room > 0) system.setText(anchor + Anchor.buffer, name, room);
  if (room > 0 && name.length >= room) fail(DosError.BufferOverflow);
}

function matchFirst(system: System, pattern: string, anchor: number): void {
  system.setLongs(anchor, [Anchor.base, 0], [Anchor.current, 0]);
  const matches = matchesFor(system, pattern);
  const chain = allocate(system, Chain.bytes);
  system.setLongs(anchor, [Anchor.base, chain], [Anchor.current, chain]);
  const flags = system.byte(anchor + Anchor.flags) & ~AnchorFlag.isWild;
  system.setByte(anchor + Anchor.flags, flags | (isWild(pattern) ? AnchorFlag.isWild : 0));
  addPending(system, chain, matches);
  matchNext(system, anchor);
}

/** These calls return the error itself. */
function errorOf(system: System, action: () => void): number {
  const failure = trying(action);
  const code = failure instanceof DosFailure ? failure.code : 0;
  setIoErr(system, code);
  return code;
}

const parsing =
  (fold: (text: string) => string): DosCall =>
  (system, { d1, d2, d3 }) => {
    const pattern = fold(system.text(d1));
    matcherOf(system, pattern);
    giveText(system, d2, d3, pattern);
    return Number(isWild(pattern));
  };

const testing =
  (fold: (text: string) => string): DosCall =>
  (system, { d1, d2 }) => {
    setIoErr(system, 0);
    return matcherOf(system, system.text(d1), fold)(system.text(d2));
  };

const capitals = (text: string) => inCapitals(text, true);

export const matching: DosPart = {
  calls: {
    MatchFirst: (system, { d1, d2 }) => errorOf(system, () => matchFirst(system, system.text(d1), d2)),
    MatchNext: (system, { d1 }) => errorOf(system, () => matchNext(system, d1)),
    MatchEnd(system, { d1: anchor }) {
      const chain = system.long(anchor + Anchor.base);
      if (chain === 0) return;
      while (advance(system, chain) !== 0);
      closeHandle(system, system.long(chain + Chain.lock));
      freeVec(system, chain);
      system.setLongs(anchor, [Anchor.base, 0], [Anchor.current, 0]);
    },
    MatchPattern: testing(String),
    MatchPatternNoCase: testing(capitals),
  },
  counts: { ParsePattern: parsing(String), ParsePatternNoCase: parsing(capitals) },
};
