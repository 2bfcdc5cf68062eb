/** What each instruction refers to. */
import type { MappedInstruction } from './code.ts';
import type { Reach } from './observations.ts';

export type Reference = {
  /** The instruction. */
  readonly from: number;
  readonly to: number;
  /** `address` is an operand that names the place, and was not seen to read or write it. */
  readonly kind: 'call' | 'jump' | 'branch' | 'read' | 'write' | 'address';
  /** It went through a register, a table or the stack, so only running could show it. */
  readonly isIndirect: boolean;
  /** For a call or a jump, how often it was made. Otherwise how often the instruction ran. */
  readonly hits: number;
  /** The instruction read or wrote several places: the last of them, and a step that reaches them all from the first. */
  readonly last?: number;
  readonly stride?: number;
};

export const isCall = ({ mnemonic }: Pick<MappedInstruction, 'mnemonic'>) => /^[bj]sr/.test(mnemonic);
export const isFlow = ({ kind }: Reference) => kind === 'call' || kind === 'jump' || kind === 'branch';

function flowKind(instruction: MappedInstruction): Reference['kind'] {
  if (isCall(instruction)) return 'call';
  return /^(bra|jmp|rts)/.test(instruction.mnemonic) ? 'jump' : 'branch';
}

/** `counts` picks among the places that it was seen to go to. */
export function referencesOf(
  instruction: MappedInstruction,
  counts: (target: number) => boolean,
): Reference[] {
  const { address: from, goesTo, named, hits, ran } = instruction;
  const references: Reference[] = [];
  const flow = (to: number, count: number) =>
    references.push({ from, to, kind: flowKind(instruction), isIndirect: to !== goesTo, hits: count });
  const access = (kind: 'read' | 'write', { first, last, stride }: Reach) => {
    const isIndirect = stride !== 0 || !named.includes(first);
    references.push({ from, to: first, kind, isIndirect, hits, ...(stride === 0 ? {} : { last, stride }) });
  };

  if (goesTo !== undefined) flow(goesTo, hits);
  ran?.targets?.forEach((count, to) => to !== goesTo && counts(to) && flow(to, count));
  if (ran?.read) access('read', ran.read);
  if (ran?.written) access('write', ran.written);
  for (const to of named) {
    if (!references.some((other) => other.to === to && !other.isIndirect))
      references.push({ from, to, kind: 'address', isIndirect: false, hits });
  }
  return references;
}
