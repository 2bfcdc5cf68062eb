import { hex } from '../../base/numbers.ts';
import { customLayouts, fieldsOf, LINE_MODE_LAYOUT, type BitLayout } from '../../signals/register-fields.ts';
import { Register } from '../../signals/registers.ts';

export interface DescribedBits {
  readonly fields: Record<string, number>;
  /** The flags that are active, and the wider fields with their values. */
  readonly text: string;
}

export function describeBits(layout: BitLayout | undefined, value: number): DescribedBits {
  const fields = layout ? fieldsOf(layout, value) : [];
  const words = fields.flatMap(({ name, width, value }) => {
    if (width > 1) return `${name}=${width === 8 ? hex(value, 2) : value}`;
    return value === (name.startsWith('/') ? 0 : 1) ? name : [];
  });
  return {
    fields: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    text: words.join(' '),
  };
}

/** For a register of a numbered set, give the first. */
export const describeCustomBits = (register: Register, value: number) =>
  describeBits(
    register === Register.BLTCON1 && value & 1 ? LINE_MODE_LAYOUT : customLayouts[register],
    value,
  );

/** A sprite's, from its two control words. */
export function spritePlace(position: number, control: number) {
  const { SV, SH } = describeCustomBits(Register.SPR0POS, position).fields;
  const { EV, ATT, SV8, EV8, SH0 } = describeCustomBits(Register.SPR0CTL, control).fields;
  return { hstart: 2 * SH + SH0, vstart: SV + 256 * SV8, vstop: EV + 256 * EV8, attached: ATT === 1 };
}
