/** What passes between a screen and the clients that join it. Each message is its length, and then V8's serialisation. */
import type { Readable, Writable } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import * as v from 'valibot';
import { UserError } from '../../base/errors.ts';
import type { Finish, Outcome } from '../../commands/language/report.ts';
import type { MachineEvent } from '../../controller/events.ts';
import { crops, type Picture } from '../../video/picture.ts';

/** Goes up whenever a message changes, since a screen may outlast an upgrade. */
export const PROTOCOL = 1;
const MAX_MESSAGE_BYTES = 64 << 20;
const LENGTH_BYTES = 4;

const flag = v.optional(v.boolean());
const joining = { protocol: v.literal(PROTOCOL), folder: v.string() };

export const requestShape = v.variant('kind', [
  // A conversation opens with one of these four.
  v.object({ kind: v.literal('ask title') }),
  v.object({
    kind: v.literal('join'),
    ...joining,
    crop: v.optional(v.picklist(crops)),
    wantsSound: flag,
    /** It shows pictures and progress. */
    isTerminal: flag,
  }),
  v.object({ kind: v.literal('join gdb'), ...joining, isConfined: flag, showsSerial: flag }),
  v.object({ kind: v.literal('join service'), ...joining, service: v.picklist(['dap', 'mcp']) }),

  v.object({
    kind: v.literal('script'),
    lines: v.pipe(v.array(v.string()), v.readonly()),
    file: v.optional(v.string()),
    firstLine: v.optional(v.number()),
  }),
  /** A line from a prompt, where an empty one repeats. */
  v.object({ kind: v.literal('typed'), line: v.string() }),
  v.object({ kind: v.literal('complete'), line: v.string() }),
  v.object({ kind: v.literal('interrupt') }),
  v.object({ kind: v.literal('packets'), bytes: v.instance(Uint8Array) }),
  v.object({ kind: v.literal('call'), id: v.number(), method: v.string(), args: v.unknown() }),
]);

export type Request = v.InferOutput<typeof requestShape>;
export type RequestOf<Kind extends Request['kind']> = Extract<Request, { kind: Kind }>;

type SentOutcome = Pick<Outcome, 'command' | 'status' | 'lines' | 'table' | 'footer'> & {
  readonly json?: string;
  readonly picture?: Picture;
};

export type Reply =
  | Exclude<MachineEvent, { kind: 'stopped' }>
  | { readonly kind: 'outcome' | 'stopped'; readonly outcome: SentOutcome }
  | { readonly kind: 'finished'; readonly finish: Finish }
  | { readonly kind: 'completions'; readonly lines: readonly string[] }
  | { readonly kind: 'packets'; readonly bytes: Uint8Array }
  | { readonly kind: 'answer'; readonly id: number; readonly result?: unknown; readonly mistake?: string }
  | { readonly kind: 'event'; readonly event: string; readonly body?: object }
  /** The answer to `ask title`, and to joining. */
  | { readonly kind: 'title'; readonly title: string; readonly folder: string }
  /** The last message, if it is the screen that ends the conversation. */
  | { readonly kind: 'farewell'; readonly why: string };

export function packOutcome(outcome: Outcome, withPicture = false): SentOutcome {
  const { command, status, lines, table, footer, data } = outcome;
  const picture = withPicture ? outcome.picture?.() : undefined;
  return { command, status, lines, table, footer, json: JSON.stringify(data), picture };
}

export function unpackOutcome({ json, picture, ...rest }: SentOutcome): Outcome {
  return { ...rest, data: json && JSON.parse(json), picture: picture && (() => picture) };
}

export function send(stream: Writable, message: Request | Reply, sent?: () => void): void {
  if (!stream.writable) return sent?.();
  const body = serialize(message);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(body.length);
  stream.write(Buffer.concat([length, body]), () => sent?.());
}

function decoded(body: Buffer): unknown {
  try {
    return deserialize(body);
  } catch {
    throw new UserError('a message is damaged, or comes from another version of halfbrite');
  }
}

/** Reads no further ahead than its caller. A connection that breaks has ended like any other. */
export async function* receive(stream: Readable): AsyncGenerator<unknown, void> {
  let chunks: Buffer[] = [];
  let held = 0;
  let bodyLength: number | undefined;
  const take = (count: number) => {
    const all = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    chunks = [all.subarray(count)];
    held -= count;
    return all.subarray(0, count);
  };
  try {
    for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      held += chunk.length;
      while (held >= (bodyLength ?? LENGTH_BYTES)) {
        if (bodyLength === undefined) {
          bodyLength = take(LENGTH_BYTES).readUInt32BE();
          if (bodyLength > MAX_MESSAGE_BYTES)
            throw new UserError(`a message is over ${MAX_MESSAGE_BYTES >> 20} MiB`);
        } else {
          yield decoded(take(bodyLength));
          bodyLength = undefined;
        }
      }
    }
  } catch (error) {
    if (error instanceof UserError || !stream.destroyed) throw error;
  }
}
