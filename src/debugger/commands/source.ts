/** The commands that work on source lines. */
import { hex } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import { command } from '../language/command.ts';
import { address, count, ArgumentReader, integer, optional, required } from '../language/parameters.ts';
import { stepLines } from '../running/line-stepping.ts';
import { running } from '../running/report.ts';
import type { Session } from '../session.ts';
import { sourceRows } from '../source/listing.ts';
import type { SourcePlace } from '../source/map.ts';
import { currentLine, describePlace, findSourceFile, placeOr, shortName } from '../source/places.ts';
import { counted } from '../text.ts';
import { marksOf } from '../views/listing.ts';

const LISTED_LINES = 10;
/** Few enough to be sure that they are not meant as an address. */
const LINE_NUMBER = /^\d{1,5}$/;

function lineOf(session: Session, at: number): SourcePlace {
  const place = at === session.pc ? currentLine(session) : session.lines.lineAt(at);
  if (place) return place;
  const subject = session.lines.isEmpty ? 'the program' : session.names.describe(at);
  throw new UserError(`${subject} has no source lines; "disasm" shows its code`);
}

const listed = required('ADDR|LINE|FILE', (input, session): SourcePlace => {
  const word = new ArgumentReader(input.rest).word();
  if (LINE_NUMBER.test(word)) return { file: lineOf(session, session.pc).file, line: Number(input.word()) };
  const isFile = /^[^[\]+-]*\.[a-z]+$|^\S*[a-z][/\\].*\./i.test(word) && !session.names.find(word);
  if (isFile) return { file: findSourceFile(session, input.word()), line: 1 };
  return lineOf(session, address.read(input, session));
});

const stepCommand = (name: string, alias: string, into: boolean, summary: string, details: string) =>
  command({
    name,
    usesNoFiles: true,
    aliases: [alias],
    parameters: [optional(count('N'))],
    summary,
    details,
    example: `until main_loop; ${name} 2`,
    run: (session, n = 1) =>
      running(session, stepLines(session, currentLine(session), n, into), `${name} ${n}`),
  });

export const sourceCommands = [
  command({
    name: 'list',
    aliases: ['l'],
    parameters: [optional(placeOr(listed)), optional(integer('N', 1, 100_000))],
    summary: 'Show the source around a place or the PC, or N lines from there',
    details: 'FILE is any end of a path, in any letter case. The marks are those of `disasm`.',
    example: 'list colorize_button',
    run(session, { file, line } = lineOf(session, session.pc), count) {
      const name = shortName(session, file);
      const length = session.texts.lines(file)?.length;
      if (length === undefined) throw new UserError(`cannot find ${file}; give its folder with -I`);
      if (line > length) throw new UserError(`${name} has only ${counted(length, 'line')}`);
      const first = Math.max(1, count ? line : line + 1 - LISTED_LINES / 2);
      const rows = sourceRows(session, { file, line: first }, count ?? LISTED_LINES);
      const next = first + rows.length;
      const texts = rows.map((row) => {
        const place = row.address === undefined ? '' : hex(row.address);
        return `${marksOf(row)}${String(row.line).padStart(5)}  ${place.padEnd(7)}  ${row.text}`.trimEnd();
      });
      return {
        data: { file, line, rows },
        place: { file, line },
        lines: [describePlace(session, { file, line }), ...texts],
        repeat: next > length ? '' : `list "${file}:${next}" ${rows.length}`,
      };
    },
  }),
  stepCommand(
    'step line',
    'sl',
    true,
    'Run to the next source line, or the Nth, in routines and macros too',
    'Interrupts, and routines that have no source, run unseen.',
  ),
  stepCommand(
    'next line',
    'nl',
    false,
    'Run one source line, or N, with the routines and macros that it calls',
    'A breakpoint on the way still stops it.',
  ),
];
