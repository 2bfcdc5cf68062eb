/**
 * The Model Context Protocol on stdio. The SDK is large, so the build makes this file a script of its own, which is read only
 * when it is used. It therefore shares no class with the rest.
 */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { once } from 'node:events';
import * as z from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { crops } from '../../video/picture.ts';
import type { Service } from '../service.ts';
import { MOST_SECONDS, USUAL_SECONDS, type CommandsAnswer, type FrameAnswer } from './answers.ts';

const INSTRUCTIONS =
  'halfbrite is a cycle-exact Amiga 500 emulator and debugger. "commands" runs, inspects and works the machine, also backwards ' +
  'in time, and "frame" shows its picture. A second has 50 frames. No command may read or write files.';
const LANGUAGE =
  'Run debugger commands, parted by ";" or new lines, as in "break main_loop; continue; regs". Numbers are decimal, $hex or ' +
  '%binary, [ADDR].w reads memory, and "help COMMAND" tells more. The commands are:';

/** Until the client leaves, or `ended` settles. */
export async function serve(
  service: Service,
  summaries: readonly string[],
  ended: Promise<unknown>,
): Promise<void> {
  const server = new McpServer(
    { name: manifest.name, version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  // Clients send calls side by side, and mean them in order.
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Answer>(method: string, args: object, signal: AbortSignal): Promise<Answer> {
    const interrupt = () => void service.call('interrupt', {}).catch(() => {});
    const answer = last.then(() => {
      signal.throwIfAborted();
      signal.addEventListener('abort', interrupt);
      return service.call(method, args).finally(() => signal.removeEventListener('abort', interrupt));
    });
    last = answer.catch(() => {});
    return answer as Promise<Answer>;
  }

  const seconds = z.number().positive().max(MOST_SECONDS).optional();
  server.registerTool(
    'commands',
    {
      description: [LANGUAGE, ...summaries].join('\n'),
      inputSchema: {
        commands: z.string(),
        seconds: seconds.describe(`Pause after so much real time; ${USUAL_SECONDS} by default`),
      },
    },
    async (args, { signal }) => {
      const { text, results, hasFailed } = await inTurn<CommandsAnswer>('commands', args, signal);
      return { content: [{ type: 'text', text }], structuredContent: { text, results }, isError: hasFailed };
    },
  );
  server.registerTool(
    'frame',
    {
      description:
        'The last complete frame as a PNG. With no crop, its pixels are those that "click" and "who" take.',
      inputSchema: { crop: z.enum(crops).optional() },
      annotations: { readOnlyHint: true },
    },
    async (args, { signal }) => {
      const { png, text } = await inTurn<FrameAnswer>('frame', args, signal);
      const data = Buffer.from(png).toString('base64');
      return {
        content: [
          { type: 'image', mimeType: 'image/png', data },
          { type: 'text', text },
        ],
      };
    },
  );

  const left = once(process.stdin, 'end');
  await server.connect(new StdioServerTransport());
  await Promise.race([left, ended]);
  // Calls that came just before the end of the input still get their answers, if they are quick.
  await new Promise(setImmediate);
  await Promise.race([last, once(AbortSignal.timeout(1000), 'abort')]);
  await new Promise(setImmediate);
  await server.close();
  process.stdin.destroy();
}
