/** Copies of memory, cut into pages. A copy shares the pages that have not changed with the one before. */

export const PAGE_BYTES = 4096;
const SLAB_PAGES = 256;
/** All zeros, and never given back. */
const BLANK = 0;

/** The numbers of a copy's pages. */
export type PageList = Uint32Array;

const offsetOf = (page: number) => (page % SLAB_PAGES) * PAGE_BYTES;

/** Pages are counted and used again, so that the memory in use does not depend on the garbage collector. */
export class Pages {
  private readonly slabs = [Buffer.alloc(SLAB_PAGES * PAGE_BYTES)];
  /** How many lists hold each page. */
  private readonly users = [1];
  private readonly free: number[] = [];
  private listBytes = 0;

  /** Each memory begins on a page of its own. */
  static countOf(memories: readonly Uint8Array[]): number {
    return memories.reduce((sum, { length }) => sum + Math.ceil(length / PAGE_BYTES), 0);
  }

  get bytes(): number {
    return (this.users.length - this.free.length) * PAGE_BYTES + this.listBytes;
  }

  store(memories: readonly Uint8Array[], like?: PageList): PageList {
    const list = new Uint32Array(Pages.countOf(memories));
    let index = 0;
    for (const memory of memories) {
      for (let start = 0; start < memory.length; start += PAGE_BYTES, index++) {
        const end = Math.min(start + PAGE_BYTES, memory.length);
        const old = like?.[index] ?? BLANK;
        const at = offsetOf(old);
        const same = this.slabOf(old).compare(memory, start, end, at, at + end - start) === 0;
        list[index] = same ? old : this.add(memory.subarray(start, end));
        this.users[list[index]]++;
      }
    }
    this.listBytes += list.byteLength;
    return list;
  }

  /** Returns a function that fills each of the memories in turn. */
  reader(list: PageList): (memory: Uint8Array) => void {
    let index = 0;
    return (memory) => {
      for (let start = 0; start < memory.length; start += PAGE_BYTES) {
        const page = list[index++];
        this.slabOf(page).copy(memory, start, offsetOf(page), offsetOf(page) + PAGE_BYTES);
      }
    };
  }

  byteAt(list: PageList, offset: number): number {
    const page = list[Math.floor(offset / PAGE_BYTES)];
    return this.slabOf(page)[offsetOf(page) + (offset % PAGE_BYTES)];
  }

  /** A copy in which each bit is set that is set in either of two others of the same size. */
  union(first: PageList, second: PageList): PageList {
    const either = new Int32Array(PAGE_BYTES / 4);
    const bytes = Buffer.from(either.buffer);
    const list = first.map((page, index) => {
      if (page === second[index]) return page;
      const pages = [page, second[index]];
      const [a, b] = pages.map(
        (each) => new Int32Array(this.slabOf(each).buffer, offsetOf(each), either.length),
      );
      for (let at = 0; at < either.length; at++) either[at] = a[at] | b[at];
      const isSame = (each: number) =>
        bytes.compare(this.slabOf(each), offsetOf(each), offsetOf(each) + PAGE_BYTES) === 0;
      return pages.find(isSame) ?? this.add(bytes);
    });
    for (const page of list) this.users[page]++;
    this.listBytes += list.byteLength;
    return list;
  }

  release(list: PageList): void {
    for (const page of list) if (--this.users[page] === 0) this.free.push(page);
    this.listBytes -= list.byteLength;
  }

  private add(bytes: Uint8Array): number {
    const page = this.free.pop() ?? this.users.push(0) - 1;
    if (page === this.slabs.length * SLAB_PAGES) this.slabs.push(Buffer.alloc(SLAB_PAGES * PAGE_BYTES));
    this.slabOf(page).set(bytes, offsetOf(page));
    return page;
  }

  private slabOf(page: number): Buffer {
    return this.slabs[Math.floor(page / SLAB_PAGES)];
  }
}
