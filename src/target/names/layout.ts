import type { Section } from '../../formats/programs/program.ts';

/** The program's sections, and where they are. With a ROM that is known only once the system has loaded them. */
export class ProgramLayout {
  sections: readonly Section[] = [];
  /** A new list for each placement. */
  bases: readonly number[] = [];

  /** Whether it could be loaded anywhere, so that no other tool can know its addresses. */
  get isMovable(): boolean {
    const filled = this.sections.filter(({ size }) => size > 0);
    return filled.length > 0 && filled.every(({ origin }) => origin === undefined);
  }

  /** With no section, the offset is the address. */
  address(section: number | undefined, offset: number): number | undefined {
    if (section === undefined) return offset;
    return section < this.bases.length ? this.bases[section] + offset : undefined;
  }

  locate(address: number): { section: number; offset: number } | undefined {
    const section = this.bases.findIndex(
      (base, index) => address >= base && address < base + this.sections[index].size,
    );
    return section < 0 ? undefined : { section, offset: address - this.bases[section] };
  }
}
