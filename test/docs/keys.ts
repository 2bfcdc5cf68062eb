/** Makes docs/keys.md from the screen's bindings. */
import { bindings, followUps } from '../../src/clients/screen/controls/keys.ts';
import { keyName } from '../../src/clients/screen/scene/hints.ts';

const table = (heading, rows) =>
  [['Key', heading], ['---', '---'], ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const named = (key) => `\`${keyName(key)}\``;

export const keysPage = () => `# Keys

<!-- Made from src/clients/screen/controls/keys.ts. To write it again: npx vitest run manual -u -->

These keys work in [the screen](screen.md). Ctrl-C pauses a running program, and quits if it is paused. Ctrl-Z suspends halfbrite, and
Ctrl-L draws the screen again. [The code browser](browser.md) and [the bitmap viewer](pictures.md#viewing-memory-as-a-bitmap) have further keys.

${table(
  'What it does',
  bindings.map(({ keys, help }) => [keys.map(named).join(', '), help]),
)}

These go on from [a question](questions.md):

${table(
  'Command',
  Object.entries(followUps).map(([key, command]) => [named(key), `\`${command}\``]),
)}
`;
