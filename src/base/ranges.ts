/** Checks on the numbers that users give. */
import { quote, UserError } from './errors.ts';
import type { Dimensions } from './geometry.ts';

export function inRange(name: string, value: number, low: number, high: number): number {
  if (value < low || value > high)
    throw new UserError(`${name} must be from ${low} to ${high}, not ${value}`);
  return value;
}

export function parseSize(text: string, maxSide: number): Dimensions {
  const sides = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1);
  if (!sides) throw new UserError(`${quote(text)} is no size such as 320x200`);
  const [width, height] = sides.map((side) => inRange('each side', Number(side), 1, maxSide));
  return { width, height };
}
