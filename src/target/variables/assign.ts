/** Changing a C value, wherever its bits are. */
import { UserError } from '../../base/errors.ts';
import { inRange } from '../../base/ranges.ts';
import { joinBytes, REGISTER_BITS, type Piece } from '../../formats/programs/debug-info/pieces.ts';
import { nameOfType } from '../../formats/programs/debug-info/types.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { poke, setRegister } from '../changes.ts';
import type { Target } from '../target.ts';
import { numberedRegisters } from './activation.ts';
import type { Datum } from './datum.ts';
import { floatBits } from './named-types.ts';
import { numberOf, wholeNumberOf, type Operand } from './operands.ts';

function write(target: Target, { source, skip, size }: Piece, bits: bigint): void {
  const { machine } = target;
  const merged = (whole: bigint, width: number) => {
    const below = BigInt(width - skip - size);
    return (whole & ~(BigInt.asUintN(size, -1n) << below)) | (BigInt.asUintN(size, bits) << below);
  };
  if (source.kind === 'register') {
    const name = numberedRegisters[source.number];
    const value = Number(
      BigInt.asUintN(REGISTER_BITS, merged(BigInt(machine.register(name)), REGISTER_BITS)),
    );
    setRegister(target, name, { write: () => machine.setRegister(name, value) }, value);
  } else if (source.kind === 'memory') {
    const first = Math.floor(skip / 8);
    const length = Math.ceil((skip + size) / 8) - first;
    const start = (source.address + first) & ADDRESS_MASK;
    const whole = merged(joinBytes(machine.peekBytes(start, length)), 8 * (first + length));
    // A chip register takes only words.
    const step = (start | length) & 1 ? 1 : 2;
    const values = Array.from({ length: length / step }, (_, index) =>
      Number(BigInt.asUintN(8 * step, whole >> BigInt(8 * (length - step * (index + 1))))),
    );
    poke(target, start, step === 1 ? 'b' : 'w', values);
  }
}

export function assign(target: Target, datum: Datum, value: Operand): void {
  const { type, pieces, width } = datum;
  if (!datum.isScalar || width > 64) throw new UserError(`a whole ${nameOfType(type)} cannot be set`);
  if (!datum.isStored)
    throw new UserError('it is neither in memory nor in a register here, so it cannot be set');
  const bits =
    type.kind === 'float'
      ? floatBits(numberOf(value), type.size())
      : BigInt(inRange('the value', wholeNumberOf(value), -(2 ** (width - 1)), 2 ** width - 1));
  let below = width;
  for (const piece of pieces) write(target, piece, bits >> BigInt((below -= piece.size)));
}
