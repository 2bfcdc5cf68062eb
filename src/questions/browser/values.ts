/** The live values that stand beside an instruction. */
import { Mode, Size } from '../../cpu/operands.ts';
import { decode, type Variant } from '../../cpu/variants.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRam } from '../../machine/ram.ts';
import { textAt } from '../../os/exec-lists.ts';
import { holds, isInMemory, registerNamed, valueText, type Operand } from './operands.ts';

const LONGEST_TEXT = 32;
const TEXT = /^[ -~]{4,}\n?$/;
const ONLY_ADDRESS = /^(lea|pea|jsr|jmp)$/;

/** Such as `"dos.library"`, if a text begins there. */
export function quotedTextAt(machine: Machine, address: number): string | undefined {
  const text = isRam(machine, address) ? textAt(machine, address, LONGEST_TEXT) : '';
  return TEXT.test(text) && /[a-z]{3}|[A-Z]{3}/.test(text) ? JSON.stringify(text) : undefined;
}

function outcomeOf(
  machine: Machine,
  { operation, condition }: Variant,
  [counter]: readonly Operand[],
): string[] {
  const isMet = holds(condition, machine.register('sr'));
  if (operation === 'bcc') return [isMet ? 'taken' : 'not taken'];
  if (operation !== 'dbcc') return [];
  return [!isMet && (machine.register(registerNamed(counter.text)) & 0xffff) !== 0 ? 'taken' : 'not taken'];
}

/** Memory wherever its address is known. At the PC, also the registers, and whether a branch will be taken. */
export function valuesOf(
  machine: Machine,
  address: number,
  operands: readonly Operand[],
  isPc: boolean,
): string[] {
  const variant = decode(machine.peek(address, 2));
  if (!variant) return [];
  const { operation } = variant;
  const size = variant.size === Size.None ? Size.Word : variant.size;
  const values = operands.flatMap(({ text, mode, address: place }) => {
    if (mode === Mode.Immediate && size === Size.Long)
      return quotedTextAt(machine, parseInt(text.slice(2), 16) || 0) ?? [];
    if (isPc && mode <= Mode.AddressRegister && operation !== 'lea') {
      const value = machine.register(registerNamed(text));
      const isWhole = mode === Mode.AddressRegister || /^(div|swap|exg|btst|bset|bclr|bchg)/.test(operation);
      return `${text}=${valueText(isWhole ? value : value % 256 ** size)}`;
    }
    if (place === undefined || !isInMemory(mode) || operation === 'movem') return [];
    if (ONLY_ADDRESS.test(operation))
      return (operation.startsWith('j') ? undefined : quotedTextAt(machine, place)) ?? [];
    if (!isRam(machine, place) || (mode === Mode.PcIndexed && !isPc)) return [];
    return `[${valueText(machine.peek(place, size as 1 | 2 | 4))}]`;
  });
  return [...new Set(values), ...(isPc ? outcomeOf(machine, variant, operands) : [])];
}
