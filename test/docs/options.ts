/** Makes docs/options.md from what --help prints. */
import { halfbrite } from '../cli/halfbrite.ts';

const SUBCOMMANDS = ['run', 'attach', 'gdb', 'mcp', 'asm', 'disasm', 'roms'];

export function optionsPage() {
  const seen = new Set();
  const section = (words) => {
    const paragraphs = halfbrite([...words, '--help'], {}).stdout.split(/\n{2,}/);
    const fresh = paragraphs.map((text) => text.trimEnd()).filter((text) => !seen.has(text));
    for (const text of fresh) seen.add(text);
    return `## ${['halfbrite', ...words].join(' ')}\n\n\`\`\`\n${fresh.join('\n\n')}\n\`\`\`\n`;
  };
  return `# Options

<!-- Made from --help. To write it again: npx vitest run manual -u -->

This is what \`--help\` prints. A group of options that several subcommands share is shown only the first time.

${[[], ...SUBCOMMANDS.map((name) => [name])].map(section).join('\n')}`;
}
