import {
  caller,
  command,
  commandsOf,
  noSuchCommand,
  synopsis,
  type Command,
  type CommandGroup,
} from './language/command.ts';
import { optional, text } from './language/parameters.ts';
import type { Report } from './language/report.ts';

function overview(groups: readonly CommandGroup[]): Report {
  const width = Math.max(...groups.map(({ title }) => title.length));
  const names = ({ commands }: CommandGroup) => commands.map(({ name }) => name);
  return {
    data: { commands: groups.flatMap(names) },
    lines: [
      ...groups.map((group) => `${group.title.padEnd(width)}  ${names(group).join(', ')}`),
      '"help COMMAND" tells more. Numbers are decimal, $hex or %binary; [ADDR].w reads memory.',
    ],
  };
}

function explanation(subject: Command): string[] {
  const { aliases, summary, details, example } = subject;
  const lines = [`${summary}.`, ...(details ? [details] : []), `Example: ${example}`];
  return [
    synopsis(subject) + (aliases ? `  (also ${aliases.join(', ')})` : ''),
    ...lines.map((line) => `  ${line}`),
  ];
}

export const sessionCommands = [
  command({
    name: 'help',
    usesNoFiles: true,
    aliases: ['?'],
    parameters: [caller, optional(text('COMMAND'))],
    summary: 'List the commands, or explain one',
    example: 'help break',
    run(_, { groups }, topic) {
      if (!topic) return overview(groups);
      const commands = commandsOf(groups);
      const wanted = topic.toLowerCase();
      const subjects = commands.filter(({ name, aliases = [] }) =>
        [name, name.split(/[ .]/)[0], ...aliases].includes(wanted),
      );
      if (subjects.length === 0) throw noSuchCommand(wanted, commands);
      const lines = subjects.flatMap(explanation);
      return { data: { text: lines.join('\n') }, lines };
    },
  }),
  command({
    name: 'quit',
    usesNoFiles: true,
    aliases: ['q'],
    parameters: [],
    summary: 'Leave the debugger',
    details: 'In `halfbrite run` it skips the remaining commands; `--frames` and `--dump` still follow.',
    example: 'quit',
    run: () => ({ quits: true }),
  }),
];
