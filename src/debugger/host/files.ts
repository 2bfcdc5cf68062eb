/** The host's files: read within a limit, written whole or not at all, and never over an input. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../../formats/errors.ts';

export const MAX_FILE_BYTES = 32 << 20;
export const STANDARD_INPUT = '-';

const CHUNK_BYTES = 1 << 20;

export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** Runs `action`, and turns a refusal by the host into one line. */
function onHost<T>(verb: string, file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new UserError(`cannot ${verb} ${file}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? code}`);
  }
}

/** A pipe or a device does not tell its size beforehand, and may never end. */
function readLimited(descriptor: number, file: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let total = 0, count; (count = fs.readSync(descriptor, buffer)) > 0;) {
    if ((total += count) > MAX_FILE_BYTES) throw new UserError(`${file} is over ${MAX_FILE_BYTES >> 20} MiB`);
    chunks.push(Buffer.from(buffer.subarray(0, count)));
  }
  return Buffer.concat(chunks);
}

/** The same for every path and link that leads to a file. */
function identity(stats: fs.Stats): string {
  return `${stats.dev}:${stats.ino}`;
}

interface Permission {
  /** The user has asked for an input to be replaced. */
  readonly overInput?: boolean;
}

/** Differs once a file has been changed or replaced. */
export function versionOf(file: string): string {
  try {
    const { ino, size, mtimeMs } = fs.statSync(file);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return 'missing';
  }
}

export interface Draft {
  append(content: Uint8Array | string): void;
  /** `head` replaces the first bytes, unless they have gone down a pipe. */
  finish(head?: Uint8Array): void;
  discard(): void;
}

/** Remembers what it has read, so as to refuse to write over it. */
export class Files {
  /** Of each file that it has been asked to read. */
  readonly versions = new Map<string, string>();
  private readonly inputs = new Set<string>();
  private readonly outputs = new Set<string>();

  read(file: string): Uint8Array {
    this.versions.set(file, versionOf(file));
    return onHost('read', file, () => {
      const descriptor = file === STANDARD_INPUT ? 0 : fs.openSync(file, 'r');
      try {
        this.noteInput(descriptor);
        return readLimited(descriptor, file);
      } finally {
        if (descriptor !== 0) fs.closeSync(descriptor);
      }
    });
  }

  noteInput(descriptor: number): void {
    const id = identity(fs.fstatSync(descriptor));
    if (!this.outputs.has(id)) this.inputs.add(id);
  }

  /** Lets a long run find out at its start that it could not write its result. */
  checkWritable(file: string, { overInput }: Permission = {}): void {
    onHost('write', file, () => {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new UserError(`cannot write ${file}: it is a folder`);
      if (!overInput && stats?.isFile() && this.inputs.has(identity(stats))) {
        throw new UserError(`will not write over ${file}: it is an input`);
      }
      fs.accessSync(stats ? file : path.dirname(file), fs.constants.W_OK);
    });
  }

  write(file: string, content: Uint8Array | string, permission?: Permission): void {
    const draft = this.draft(file, permission);
    draft.append(content);
    draft.finish();
  }

  /** Writes a file that is an input too, or is to become one. */
  update(file: string, content: Uint8Array): void {
    const identityNow = () => identity(onHost('write', file, () => fs.statSync(file)));
    const old = fs.existsSync(file) ? identityNow() : '';
    this.write(file, content, { overInput: true });
    this.inputs.delete(old);
    this.inputs.add(identityNow());
  }

  /** For a file that is written bit by bit. It takes the old one's place only when it is finished. */
  draft(file: string, permission?: Permission): Draft {
    this.checkWritable(file, permission);
    const old = onHost('write', file, () => fs.statSync(file, { throwIfNoEntry: false }));
    // A device or a pipe has to stay what it is.
    const direct = old && !old.isFile();
    const target = old && !direct ? fs.realpathSync(file) : file;
    const draft = direct ? file : path.join(path.dirname(target), `.halfbrite-${crypto.randomUUID()}`);
    const descriptor = onHost('write', file, () => fs.openSync(draft, 'w', old?.mode));
    let open = true;
    const discard = () => {
      if (open) fs.closeSync(descriptor);
      open = false;
      if (!direct) fs.rmSync(draft, { force: true });
    };
    const attempt = (action: () => void) =>
      onHost('write', file, () => {
        if (!open) throw new UserError(`cannot write ${file}: part of it is lost`);
        try {
          action();
        } catch (error) {
          discard();
          throw error;
        }
      });
    const replace = (head?: Uint8Array) => {
      if (head) fs.writeSync(descriptor, head, 0, head.length, 0);
      fs.renameSync(draft, target);
      this.outputs.add(identity(fs.fstatSync(descriptor)));
    };
    return {
      append: (content) => attempt(() => fs.writeFileSync(descriptor, content)),
      finish: (head) =>
        attempt(() => {
          if (!direct) replace(head);
          discard();
        }),
      discard,
    };
  }
}

/** The first of `halfbrite-001.png`, `halfbrite-002.png` and so on that the current folder does not have. */
export function unusedFileName(extension: string): string {
  for (let number = 1; ; number++) {
    const file = `halfbrite-${String(number).padStart(3, '0')}${extension}`;
    if (!fs.existsSync(file)) return file;
  }
}
