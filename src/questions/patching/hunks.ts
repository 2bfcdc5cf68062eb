/** Carries patches from memory into a program's sections, with the relocations that they add, change or end. */
import { disassemble, type Field } from '../../cpu/disassembler.ts';
import { Mode } from '../../cpu/operands.ts';
import { relocate, type Relocation, type Section } from '../../formats/programs/program.ts';
import { FAST_BASE } from '../../machine/regions.ts';
import type { Patch } from '../../target/patches.ts';
import type { Target } from '../../target/target.ts';
import { isSame, Untraceable, type Change } from './changes.ts';

const LONG = 4;
const TAKES_ADDRESS = /^(movea|cmpa)/;

export class PlacedSections {
  /** As loading left them. */
  private readonly images: readonly Uint8Array[];

  constructor(
    readonly sections: readonly Section[],
    readonly bases: readonly number[],
  ) {
    this.images = relocate({ sections, symbols: [] }, (_, index) => bases[index]).segments.map(
      ({ bytes }) => bytes,
    );
  }

  /** The end of a section counts, if no other begins there. */
  sectionAt(address: number): number | undefined {
    const within = (slack: number) =>
      this.bases.findIndex(
        (base, index) => address >= base && address < base + this.sections[index].size + slack,
      );
    return [within(0), within(1)].find((index) => index >= 0);
  }

  /** Whether the bytes that it replaced were the file's own. */
  holds({ address, old }: Change): boolean {
    const index = this.sectionAt(address);
    if (index === undefined) return false;
    const offset = address - this.bases[index];
    const isStored = offset + old.length <= this.sections[index].bytes.length;
    return isStored && isSame(this.images[index].subarray(offset, offset + old.length), old);
  }

  bytesAt(section: number, offset: number, length: number): Uint8Array {
    return this.images[section].subarray(offset, offset + length);
  }

  /** `patches` tell what the changed bytes mean. */
  patched(target: Target, changes: readonly Change[], patches: readonly Patch[]): Section[] {
    return this.sections.map((section, index) => {
      const base = this.bases[index];
      const own = changes.filter(({ address }) => this.sectionAt(address) === index);
      if (own.length === 0) return section;
      const image = Buffer.from(this.images[index]);
      for (const { address, bytes } of own) image.set(bytes, address - base);
      let { relocations } = section;
      for (const patch of patches.filter((patch) => own.some((change) => overlap(change, patch))))
        relocations = this.relocationsAfter(target, patch, index, image, relocations);
      for (const { offset, target: to, isRelative } of relocations)
        image.writeInt32BE(
          (image.readInt32BE(offset) - this.bases[to] + (isRelative ? base : 0)) | 0,
          offset,
        );
      return { ...section, bytes: image.subarray(0, section.bytes.length), relocations };
    });
  }

  private relocationsAfter(
    target: Target,
    patch: Patch,
    index: number,
    image: Buffer,
    relocations: readonly Relocation[],
  ): Relocation[] {
    const start = patch.address - this.bases[index];
    const end = start + patch.bytes.length;
    const original = Buffer.from(this.images[index]);
    const isTouched = ({ offset }: Relocation) => offset < end && offset + LONG > start;
    const candidates = this.possibleAddresses(target, patch, index).map(({ at, isSure }) => ({
      offset: at - this.bases[index],
      isSure,
    }));
    // Plain data says nothing of what it is, so what was an address may still be one.
    if (patch.kind === 'data')
      candidates.push(...relocations.filter(isTouched).map(({ offset }) => ({ offset, isSure: true })));
    const made = candidates.flatMap(({ offset, isSure }): Relocation[] => {
      if (offset < 0 || offset + LONG > image.length) return [];
      const value = image.readUInt32BE(offset);
      const was = this.sections[index].relocations.find((relocation) => relocation.offset === offset);
      if (was && value === original.readUInt32BE(offset)) return [was];
      const to = this.sectionAt(value);
      if (to === undefined || this.sections[to].origin !== undefined) return [];
      return isSure || was || patch.isNamed || value >= FAST_BASE ? [{ offset, target: to }] : [];
    });
    return [...relocations.filter((relocation) => !isTouched(relocation)), ...made];
  }

  /** A number that is not sure to be an address may only look like one. */
  private possibleAddresses(target: Target, patch: Patch, index: number): { at: number; isSure: boolean }[] {
    const { address, bytes, kind } = patch;
    if (kind === 'longs')
      return Array.from({ length: bytes.length / LONG }, (_, long) => ({
        at: address + LONG * long,
        isSure: false,
      }));
    if (kind === 'data') return [];
    const fields: (Field & { value: number })[] = [];
    const note = (value: number, field: Field) => void fields.push({ ...field, value });
    const { mnemonic } = disassemble(
      address,
      (at) => (bytes[at - address] << 8) | bytes[at - address + 1],
      note,
      note,
    );
    return fields.flatMap(({ mode, at, value }) => {
      if (mode === Mode.Immediate || mode === Mode.AbsoluteLong)
        return { at, isSure: mode === Mode.AbsoluteLong || TAKES_ADDRESS.test(mnemonic) };
      const to = this.sectionAt(value);
      const stays = mode === Mode.AbsoluteShort ? to === undefined : to === index;
      if (stays || this.sections[index].origin !== undefined) return [];
      throw new Untraceable(
        target,
        address,
        'reaches another hunk in a way that cannot be relocated, so give it a long address',
      );
    });
  }
}

const overlap = (a: Change | Patch, b: Change | Patch) =>
  a.address < b.address + b.bytes.length && b.address < a.address + a.bytes.length;
