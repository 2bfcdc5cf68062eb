/** What a search has found: the steps that a value went through, with loops folded, and where it began. */
import type { Place } from '../flow/flow.ts';
import type { Moment } from './taping.ts';

/** One instruction, blit or library call. If it acted often, all but `count` and `firstFrame` is of the last time. */
export interface Link extends Moment {
  readonly master: 'cpu' | 'blitter' | 'copper' | 'disk' | 'host';
  /** For a blit, what started it. For a library call, what called it. */
  readonly pc: number | null;
  /** The CPU's instruction as it was then. */
  readonly code?: number[];
  readonly call?: string;
  readonly to: Place;
  count: number;
  firstFrame: number;
}

/** `image` is the disk's file, if it has one. A `path` is the guest's. */
export type Medium =
  | { readonly kind: 'initial' }
  | { readonly kind: 'disk'; readonly drive: number; readonly image?: string }
  /** Outside any AmigaDOS sector. Its offsets count bytes of MFM from the index. */
  | { readonly kind: 'track'; readonly drive: number; readonly image?: string; readonly track: number }
  | { readonly kind: 'file'; readonly path: readonly string[] };

export type Source =
  | (Medium & { readonly offset: number; readonly length: number })
  | { readonly kind: 'constant'; readonly pc: number; readonly code: number[] }
  | { readonly kind: 'input' | 'chip'; readonly register: string; readonly address?: number }
  /** A library call's own result or, with no `call`, the work of the debugger or of the system's start. */
  | { readonly kind: 'host'; readonly call?: string }
  | { readonly kind: 'register'; readonly register: number };

type Single = Exclude<Source, { length: number }>;

const ORDER: Source['kind'][] = [
  'input',
  'chip',
  'disk',
  'track',
  'file',
  'initial',
  'register',
  'host',
  'constant',
];

export class Chain {
  private oldestFrame = Infinity;
  private readonly byKey = new Map<string | number, Link>();
  private readonly singles = new Map<string, Single>();
  private readonly media = new Map<string, { medium: Medium; offsets: Set<number> }>();

  get length(): number {
    return this.byKey.size;
  }

  get linksAsFound(): Link[] {
    return [...this.byKey.values()];
  }

  /** Newest first. */
  get links(): Link[] {
    return this.linksAsFound.sort((a, b) => b.cycle - a.cycle);
  }

  get sources(): Source[] {
    const runs = [...this.media.values()].flatMap(({ medium, offsets }) => {
      const found: (Medium & { offset: number; length: number })[] = [];
      for (const offset of [...offsets].sort((a, b) => a - b)) {
        const last = found.at(-1);
        if (last && last.offset + last.length === offset) last.length++;
        else found.push({ ...medium, offset, length: 1 });
      }
      return found;
    });
    return [...runs, ...this.singles.values()].sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  }

  /** What has the same `key` is one link. `describe` is asked the first time. */
  addLink(key: string | number, frame: number, describe: () => Omit<Link, 'count' | 'firstFrame'>): void {
    this.oldestFrame = Math.min(this.oldestFrame, frame);
    const known = this.byKey.get(key);
    if (!known) return void this.byKey.set(key, { ...describe(), count: 1, firstFrame: frame });
    known.count++;
    known.firstFrame = Math.min(known.firstFrame, frame);
  }

  /** Of the links that have been added or counted since this was last asked. */
  takeOldestFrame(): number {
    const { oldestFrame } = this;
    this.oldestFrame = Infinity;
    return oldestFrame;
  }

  addSource(source: Single): void {
    this.singles.set(JSON.stringify(source), source);
  }

  /** The set to which the offsets in a medium are added. */
  offsetsIn(medium: Medium): Set<number> {
    const key = JSON.stringify(medium);
    const known = this.media.get(key) ?? { medium, offsets: new Set<number>() };
    this.media.set(key, known);
    return known.offsets;
  }
}
