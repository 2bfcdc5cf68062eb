/** The types that a cast or `sizeof` can name. */
import type { TypeName } from '../../asm/expression.ts';
import { quote, UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import { joinBytes } from '../../formats/programs/debug-info/pieces.ts';
import { named, pointerTo, voidType, type Type } from '../../formats/programs/debug-info/types.ts';
import { Datum, type Owner } from './datum.ts';
import type { Frame } from './frames.ts';

const integerBytes = new Map(Object.entries({ char: 1, short: 2, int: 4, long: 4, 'long long': 8 }));
const double: Type = { kind: 'float', size: () => 8, spell: named('double') };

export function floatBits(value: number, size: number): bigint {
  const bytes = Buffer.alloc(size);
  if (size === 4) bytes.writeFloatBE(value);
  else if (size === 8) bytes.writeDoubleBE(value);
  else throw new UserError(`a float of ${size} bytes cannot be set`);
  return joinBytes(bytes);
}

export const doubleDatum = (owner: Owner, value: number) => Datum.of(owner, double, floatBits(value, 8));

/** C's own, which a program that does not use them leaves out of its tables. */
function builtIn(name: string): Type | undefined {
  if (name === 'void') return voidType;
  if (name === 'double') return double;
  if (name === 'float') return { kind: 'float', size: () => 4, spell: named(name) };
  const bytes = integerBytes.get(name.replace(/^(un)?signed ?| int$/g, '') || 'int');
  if (!bytes) return undefined;
  const isSigned = !name.startsWith('unsigned');
  return { kind: 'integer', isSigned, isCharacter: name === 'char', size: () => bytes, spell: named(name) };
}

export function typeNamed({ activation, scope }: Frame, { name, stars }: TypeName): Type {
  const scopes = activation.info?.scopes;
  const entry = scopes?.nearest(scopes.types.get(name), scope?.routine);
  const base = entry ? activation.type(entry) : builtIn(name);
  if (!base)
    throw new UserError(
      `there is no type ${quote(name)}${didYouMean(name, [...(scopes?.types.keys() ?? [])])}`,
    );
  return Array.from({ length: stars }).reduce<Type>((target) => pointerTo(() => target), base);
}
