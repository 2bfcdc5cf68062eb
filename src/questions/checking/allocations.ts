/** Follows the calls of exec that give out memory and take it back, under the stand-in and under a ROM. */
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { execBaseOf } from '../../os/exec-lists.ts';
import { covering } from '../../os/libraries/exec/memory.ts';
import { MemoryFlag } from '../../os/structures.ts';
import type { Block, Site } from './blocks.ts';
import { isSystemCode, type Scene } from './scene.ts';
import type { UnsetBits } from './unset.ts';

/** Offsets from ExecBase. */
enum Exec {
  AllocMem = -198,
  AllocAbs = -204,
  FreeMem = -210,
  AllocVec = -684,
  FreeVec = -690,
}

enum Argument {
  D0 = 0,
  D1 = 1,
  A1 = 9,
  SP = 15,
}

const RETURN_ADDRESS_BYTES = 4;
/** AllocVec keeps the size in front of what it gives. */
const SIZE_BYTES = 4;
/** Each task may be in one such call. */
const MOST_UNDER_WAY = 16;

interface Request {
  readonly call: Exec;
  readonly bytes: number;
  readonly flags: number;
  /** None, if the system asks for itself. */
  readonly site?: Site;
  /** The stack pointer once it has returned. */
  readonly level: number;
}

export class Allocations {
  private exec = 0;
  private underWay: Request[] = [];
  /** Where the last step was. */
  private lastPc = 0;

  constructor(
    private readonly scene: Scene,
    private readonly unset: UnsetBits,
  ) {}

  findExec(): void {
    this.exec = execBaseOf(this.scene.machine) ?? 0;
  }

  /** As far as these calls' part of it goes. */
  isJumpTable(pc: number): boolean {
    return pc < this.exec && pc >= this.exec + Exec.FreeVec;
  }

  /** Before each instruction. */
  step(): void {
    const { pc } = this.scene;
    if (this.underWay.length > 0) this.noticeReturn();
    if (this.isJumpTable(pc)) this.noticeCall(pc - this.exec);
    this.lastPc = pc;
  }

  private argument(register: Argument): number {
    return this.scene.trace.register(this.scene.step, register);
  }

  private noticeCall(call: Exec): void {
    const { frame } = this.scene;
    const site = isSystemCode(this.lastPc) ? undefined : { pc: this.lastPc, frame };
    const bytes = this.argument(Argument.D0);
    const address = this.argument(Argument.A1) & ADDRESS_MASK;
    if (call === Exec.FreeMem) this.free(address, bytes, site);
    else if (call === Exec.FreeVec) this.free(address, undefined, site);
    else if (call in Exec) {
      const flags = call === Exec.AllocAbs ? MemoryFlag.clear : this.argument(Argument.D1);
      const level = this.argument(Argument.SP) + RETURN_ADDRESS_BYTES;
      // AllocAbs gives the start of a grain, which may lie before the address that was asked for.
      const before = call === Exec.AllocAbs ? address - covering(address, 0).start : 0;
      this.underWay = [
        ...this.underWay.slice(-MOST_UNDER_WAY),
        { call, bytes: bytes + before, flags, site, level },
      ];
    }
  }

  private noticeReturn(): void {
    const level = this.argument(Argument.SP);
    const request = this.underWay.find((each) => each.level === level);
    if (!request) return;
    this.underWay = this.underWay.filter((each) => each !== request);
    const start = this.argument(Argument.D0) & ADDRESS_MASK;
    if (start !== 0 && request.bytes > 0) this.allocate(start, request);
  }

  private allocate(start: number, { call, bytes, flags, site }: Request): void {
    const { blocks, machine } = this.scene;
    const extent = { start, end: start + bytes };
    if (!site) return blocks.forget(extent);
    const isChip =
      call === Exec.AllocAbs ? machine.regionAt(start) === 'chip' : (flags & MemoryFlag.chip) !== 0;
    blocks.add({ ...extent, title: Exec[call], isChip, allocatedAt: site });
    this.unset.mark(extent, !(flags & MemoryFlag.clear));
  }

  /** FreeVec is told no size. */
  private free(address: number, bytes: number | undefined, site?: Site): void {
    const { scene } = this;
    const block = scene.blocks.around(address);
    if (address === 0 || bytes === 0) return;
    const isWhole = block?.allocatedAt && block.start === address;
    if (!isWhole) return this.freePart(address, bytes);
    if (block.freedAt && !scene.blocks.isFree(address)) return;
    if (site) this.judge(block, bytes, site);
    block.freedAt ??= site ?? scene.ownMoment;
    this.unset.mark(block, false);
  }

  private judge(block: Block, bytes: number | undefined, site: Site): void {
    const { scene } = this;
    const report = (what: string) =>
      scene.report(
        { kind: 'freed', address: block.start, what: [what, block.start], block },
        { ...scene.moment, ...site },
      );
    if (block.freedAt) report('memory is freed for the second time, at ');
    else if ((bytes === undefined) !== (block.title === Exec[Exec.AllocVec]))
      report(`memory from ${block.title} is given to ${bytes === undefined ? 'FreeVec' : 'FreeMem'}, at `);
    else if (bytes !== undefined && bytes !== block.end - block.start)
      report(`${bytes} bytes are freed, which is not the size of the memory at `);
  }

  /** Unpackers give back hunks, and the end of what they allocated. A program may also undo AllocVec by itself. */
  private freePart(address: number, bytes = SIZE_BYTES): void {
    const extent = covering(address, Math.max(0, bytes));
    this.scene.blocks.forget(extent);
    this.unset.mark(extent, false);
  }
}
