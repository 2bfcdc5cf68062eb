/** What a command is, and what it may know of the client that gave it. */
import { UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import type { Target } from '../../target/target.ts';
import type { Parameter } from './parameters.ts';
import type { Execution, Outcome, Report } from './report.ts';
import type { Viewpoint } from './viewpoint.ts';

export const speeds = ['real', 'warp'] as const;

/** What all clients of one machine share. */
export interface Shared {
  readonly target: Target;
  /** Of a machine that is shown. */
  speed: (typeof speeds)[number];
  /** At `real` speed, it still races through what nobody wants to wait for. */
  hurries: boolean;
}

export interface Caller {
  readonly shared: Shared;
  readonly viewpoint: Viewpoint;
  readonly groups: readonly CommandGroup[];
  /** Shows what a long command has found so far, if a person is waiting for it. Its report will have all of that. */
  readonly showInterim?: (lines: readonly string[]) => void;
  /** Runs the lines of a file, inside the command that is at work. */
  executeFile(lines: readonly string[], file: string): Execution;
  /** Runs a single command, which has to be among those given. A mistake's message begins with `place`. */
  perform(text: string, place: string, among: readonly Command[]): Generator<Outcome | undefined, Outcome>;
}

/** Stands among a command's parameters, but takes nothing from its line. */
export interface Supplied<Value> {
  supply(caller: Caller, typed: string): Value;
}

export const caller: Supplied<Caller> = { supply: (from) => from };
export const viewpoint: Supplied<Viewpoint> = { supply: (from) => from.viewpoint };
/** The whole command, as it was typed. */
export const asTyped: Supplied<string> = { supply: (_, typed) => typed };

export interface Command<Values extends unknown[] = unknown[]> {
  /** One word or two. */
  readonly name: string;
  /** It neither reads nor writes a file on request, so any client may give it. */
  readonly usesNoFiles?: true;
  readonly aliases?: readonly string[];
  readonly parameters: { readonly [I in keyof Values]: Parameter<Values[I]> | Supplied<Values[I]> };
  /** A `#` in its arguments starts no comment, unless a blank follows. */
  readonly takesHash?: boolean;
  readonly summary: string;
  readonly details?: string;
  /** Commands that work on the realm sample. */
  readonly example: string;
  /** Throws a `UserError` for a mistake. */
  run(target: Target, ...values: Values): Report | Generator<Outcome | undefined, Report>;
}

/** Checks that a command's parameters give what its `run` takes. */
export const command = <Values extends unknown[]>(definition: Command<Values>) => definition as Command;

export const synopsis = ({ name, parameters }: Command) =>
  [name, ...parameters.flatMap((parameter) => ('usage' in parameter ? parameter.usage : []))].join(' ');

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

export const commandsOf = (groups: readonly CommandGroup[]) => groups.flatMap(({ commands }) => commands);

export function noSuchCommand(typed: string, commands: readonly Command[]): UserError {
  const names = commands.map(({ name }) => name);
  const longer = names.filter((name) => name.startsWith(typed));
  if (longer.length > 0) return new UserError(`no such command; try ${longer.join(', ')}`);
  const words = [...names, ...names.map((name) => name.split(/[ .]/)[0])];
  return new UserError(`no such command${didYouMean(typed, words) || '; "help" lists them'}`);
}
