/** A client that answers calls, which may come from its own process or through a screen's socket. */
import * as v from 'valibot';
import { UserError } from '../base/errors.ts';
import type { InterpreterOptions } from '../commands/interpreter.ts';

export interface Service {
  /** It rejects with a `UserError` for a call that cannot be answered. */
  call(method: string, args: unknown): Promise<unknown>;
  close(): void;
}

export interface ServiceOptions extends Pick<InterpreterOptions, 'visit'> {
  emit(event: string, body?: object): void;
  /** Nobody reads the events, so those that can be missed should be. */
  hasStalled(): boolean;
}

export type Method = (args: unknown) => unknown;

export function checked<Args>(shape: v.GenericSchema<unknown, Args>, args: unknown): Args {
  const { success, output, issues } = v.safeParse(shape, args ?? {});
  if (success) return output;
  throw new UserError(`${v.getDotPath(issues[0]) ?? 'the arguments'}: ${issues[0].message}`);
}

/** Arguments other than those named are passed over. */
export function method<Entries extends v.ObjectEntries>(
  entries: Entries,
  answer: (args: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => unknown,
): Method {
  return (args) => answer(checked(v.object(entries), args));
}

export async function callAmong(
  methods: Record<string, Method>,
  name: string,
  args: unknown,
): Promise<unknown> {
  if (!Object.hasOwn(methods, name)) throw new UserError(`halfbrite has no request ${name}`);
  return methods[name](args);
}

export const wholeNumber = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
