/** Files that are being written. */
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, identity, onHost, openStream } from './io.ts';

export interface Draft {
  /** After a failure the draft is gone, and every further call but `discard` throws that same error. */
  append(content: Uint8Array | string): void;
  /** `head` replaces the first bytes, unless they have gone down a pipe. */
  finish(head?: Uint8Array): void;
  discard(): void;
}

const STANDARD_OUTPUTS = [1, 2];

/** Gives each step its file's name for a failure, and lets the first failure end the draft. */
function guarded(file: string, draft: Draft): Draft {
  let failure: unknown;
  const attempt = (step: () => void) => {
    if (failure) throw failure;
    try {
      onHost('write', file, step);
    } catch (error) {
      draft.discard();
      throw (failure = error);
    }
  };
  return {
    append: (content) => attempt(() => draft.append(content)),
    finish: (head) => attempt(() => draft.finish(head)),
    discard: draft.discard,
  };
}

/** A device or a pipe has to stay what it is. A reader that leaves has had all that it wants. */
function streamDraft(descriptor: number): Draft {
  let open = !STANDARD_OUTPUTS.includes(descriptor);
  const close = () => {
    if (!open) return;
    open = false;
    fs.closeSync(descriptor);
  };
  const append = (content: Uint8Array | string) => {
    try {
      fs.writeFileSync(descriptor, content);
    } catch (error) {
      if (codeOf(error) !== 'EPIPE') throw error;
    }
  };
  return { append, finish: close, discard: close };
}

/** Where links lead, even if nothing is there yet. */
export function destination(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return destination(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

function hiddenDraft(target: string, old: fs.Stats | undefined, approve: (draft: string) => void): Draft {
  const hidden = path.join(path.dirname(target), `.halfbrite-${crypto.randomUUID()}`);
  const descriptor = fs.openSync(hidden, 'wx', old?.mode);
  const stream = streamDraft(descriptor);
  const discard = () => {
    process.off('exit', discard);
    stream.discard();
    fs.rmSync(hidden, { force: true });
  };
  process.on('exit', discard);
  const finish = (head?: Uint8Array) => {
    if (head) fs.writeSync(descriptor, head, 0, head.length, 0);
    // Some disks tell only now that they are full.
    fs.fsyncSync(descriptor);
    // On Windows, some disks refuse to rename a file that is open.
    stream.finish();
    approve(hidden);
    fs.renameSync(hidden, target);
    discard();
  };
  return { append: stream.append, finish, discard };
}

/** The draft takes the old file's place only when it is finished, and if `approve` does not throw then. */
export function openDraft(file: string, approve: (draft: string) => void): Draft {
  return onHost('write', file, () => {
    const old = fs.statSync(file, { throwIfNoEntry: false });
    if (old && !old.isFile()) return guarded(file, streamDraft(openStream(file)));
    // Replacing the file behind /dev/stdout would lose all else that has gone there.
    const output = old && STANDARD_OUTPUTS.find((other) => identity(other) === identity(file));
    return guarded(file, output ? streamDraft(output) : hiddenDraft(destination(file), old, approve));
  });
}
