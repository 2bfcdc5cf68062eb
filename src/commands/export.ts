import { quote } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import { counted } from '../base/text.ts';
import { exportElf } from '../questions/export/elf.ts';
import { exportSource, formatOf } from '../questions/export/source.ts';
import {
  checkRange,
  MAX_EXPORT_BYTES,
  rangeSubject,
  wholeSubject,
  type Subject,
} from '../questions/export/subject.ts';
import { command } from './language/command.ts';
import { address, file, integer, optional, required, UsageError } from './language/parameters.ts';
import { withMap } from './map.ts';

const range = required('ADDR LEN', (input, target) => {
  const start = address.read(input, target);
  return { start, end: start + integer('LEN', 1, MAX_EXPORT_BYTES).read(input, target) };
});

function describe({ kind, sections, bases }: Subject): string {
  if (kind === 'range') return `memory from ${hex(bases[0])}`;
  const parts = counted(sections.length, 'section');
  return kind === 'program' ? `the program, in ${parts}` : `all that ran and what it used, in ${parts}`;
}

export const exportCommand = command({
  name: 'export',
  parameters: [file(), optional(range)],
  summary: 'Write the program or a range as source (FILE.s), or for Ghidra, IDA and gdb (FILE.elf)',
  details:
    'The source assembles to the same bytes. It has your names and comments, and all that ran is instructions. ' +
    'Of a boot block or a packed program it writes all that ran and what that used, at their addresses.',
  example: 'frame 20; export again.s; export realm.elf',
  run(target, name, span) {
    const isElf = /\.elf$/i.test(name);
    if (!isElf && !/\.(s|asm)$/i.test(name))
      throw new UsageError(`${quote(name)} must end in .s, .asm or .elf`);
    if (span) checkRange(target, span);
    target.files.checkWritable(name);
    return withMap(target, (map) => {
      const subject = span ? rangeSubject(target, map, span) : wholeSubject(target, map);
      target.files.write(name, (isElf ? exportElf : exportSource)(target, map, subject));
      const { kind, bases, ran, leftOut } = subject;
      const sections = subject.sections.map(({ size }, index) => ({ address: bases[index], size }));
      const bytes = sections.reduce((sum, { size }) => sum + size, 0);
      const format = isElf ? 'elf' : formatOf(subject);
      const where = kind === 'program' ? 'outside the program' : 'in code that is no longer in memory';
      return {
        data: { file: name, kind, format, bytes, sections, ran: ran.length, leftOut },
        lines: [
          `wrote ${name}: ${describe(subject)}, ${counted(bytes, 'byte')}, with ${counted(ran.length, 'instruction')} that ran`,
          ...(leftOut > 0 ? [`left out: ${counted(leftOut, 'instruction')} that ran ${where}`] : []),
          ...(isElf ? [] : [`assemble it with halfbrite asm --format ${format}`]),
        ],
      };
    });
  },
});
