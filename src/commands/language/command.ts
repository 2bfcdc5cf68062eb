/** What a command is, and what it gives back. */
import { UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import { alignColumns, printable } from '../../base/text.ts';
import type { SourcePlace } from '../../target/source/map.ts';
import type { Target } from '../../target/target.ts';
import type { Picture } from '../../video/picture.ts';
import type { Parameter } from './parameters.ts';

/** The exit statuses of `halfbrite run`. */
export enum Status {
  Fine = 0,
  /** An `expect` failed or the guest returned non-zero. */
  Failed = 1,
  /** Bad usage, file or command. */
  Mistake = 2,
  Limit = 3,
  Crash = 4,
}

export interface Report {
  /** The fields of its JSON object. */
  readonly data?: object;
  /** The same for people. */
  readonly lines?: readonly string[];
  /** Rows that follow the lines. The first holds the headings. */
  readonly table?: readonly (readonly string[])[];
  /** Lines that follow the table. */
  readonly footer?: readonly string[];
  /** For a front end that has no other place to show it. */
  readonly picture?: () => Picture;
  /** A source line that a front end may turn to. */
  readonly place?: SourcePlace;
  /** Unless it is `Fine`, the first line says what went wrong. */
  readonly status?: Status;
  /** The command that an empty console line stands for after this one. */
  readonly repeat?: string;
}

export interface Outcome extends Report {
  /** The command's full name. */
  readonly command: string;
  readonly status: Status;
}

/**
 * Commands at work. It yields each one's outcome, and `undefined` between slices of running. It returns false if a
 * mistake ended it.
 */
export type Execution = Generator<Outcome | undefined, boolean>;

export interface Command<Values extends unknown[] = unknown[]> {
  /** One word or two. */
  readonly name: string;
  /** It neither reads nor writes a file on request. Only such a command runs in a confined session. */
  readonly usesNoFiles?: true;
  readonly aliases?: readonly string[];
  readonly parameters: { readonly [I in keyof Values]: Parameter<Values[I]> };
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
  [name, ...parameters.map((parameter) => parameter.usage)].join(' ');

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

/** A report as plain text that is safe on a terminal. */
export function reportLines({ lines = [], table = [], footer = [] }: Report): string[] {
  return [...lines, ...alignColumns(table), ...footer].map(printable);
}

export function noSuchCommand(typed: string, commands: readonly Command[]): UserError {
  const names = commands.map(({ name }) => name);
  const longer = names.filter((name) => name.startsWith(typed));
  if (longer.length > 0) return new UserError(`no such command; try ${longer.join(', ')}`);
  const words = [...names, ...names.map((name) => name.split(/[ .]/)[0])];
  return new UserError(`no such command${didYouMean(typed, words) || '; "help" lists them'}`);
}
