/** Makes docs/commands.md from the command table. `npx vitest run manual -u` writes it. */
import { commandGroups } from '../../src/commands/index.ts';
import { synopsis } from '../../src/commands/language/command.ts';

const INTRODUCTION = `# Commands

<!-- Made from the command table in src/commands. To write it again: npx vitest run manual -u -->

The same commands work in the console, after \`-x\` and in [scripts](scripts.md). \`;\` separates them, and a mistake drops
those that follow it. In the console an empty line repeats a step or continues a listing. Put a file name that has
spaces in quotes. The examples are for the realm sample.

## Expressions

Every number and address that a command takes is an expression, with C's operators and precedence.

| Operand | Written as |
| --- | --- |
| Number | \`100\`, \`$dff180\`, \`0xdff180\`, \`%1010\`, \`'A'\`. Bare digits are decimal |
| CPU register | \`d0\` to \`a7\`, \`sp\`, \`pc\`, \`sr\`, \`ccr\`, \`usp\`, \`ssp\`; a low part as \`d0.w\` or \`d0.b\` |
| Name | a label or constant from the source or a hook file; a local label as \`colorize_button.row\` |
| Custom register | \`DMACONR\`, \`COLOR00\`; a pair as \`COP1LC\`. A write-only one gives what was last written |
| Time | \`frame\` and \`cycle\` since power-on; the beam's \`vpos\` and \`hpos\` |
| C variable | \`i\`, \`player->pos.x\`, \`*score\`; see [C variables](source.md#c-variables) |
| Memory | \`[EXPR].b\`, \`[EXPR].w\`, \`[EXPR].l\`, read with no side effect |

Registers and memory read as unsigned, and values are exact up to 53 bits. In an ADDR and inside \`[ ]\`, a custom register
stands for its address, so \`poke.w COLOR00 $f00\` sets the background; there too, a label called \`frame\` means the label.
Added to the chips' base, as in \`CUSTOM+COLOR00\` or \`a6+COLOR00\`, it is its offset. Otherwise its name wins over a
source's constant of the same name.
Spaces or commas separate the values of a list: \`1 -2\` is two values and \`1 - 2\` is one.
`;

function entry(command) {
  const { aliases, summary, details, example } = command;
  const also = aliases && `Also ${aliases.map((alias) => `\`${alias}\``).join(', ')}.`;
  const text = [`${summary}.`, details, also].filter(Boolean).join(' ');
  return `### \`${synopsis(command)}\`\n\n${text}\n\n    ${example}\n`;
}

export const reference = () =>
  [
    INTRODUCTION,
    ...commandGroups.flatMap(({ title, commands }) => [`## ${title}\n`, ...commands.map(entry)]),
  ].join('\n');
