// tmux answers the questions about graphics for itself. Only its command line tells of the terminal outside.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Dimensions } from '../../../base/geometry.ts';

export interface Outside {
  readonly hasSixel: boolean;
  /** tmux passes kitty's images on, and the terminal can show them in place of characters. */
  readonly hasKitty: boolean;
  readonly cell: Dimensions;
}

const FIELDS = [
  'client_termfeatures',
  'client_termtype',
  'allow-passthrough',
  'client_cell_width',
  'client_cell_height',
];
const PATIENCE_MS = 2000;
/** kitty has had placeholders since 0.28. */
const WITH_PLACEHOLDERS = /^(ghostty|kitty\((?!0\.(1?\d|2[0-7])\.))/;

export function readOutside(answer: string): Outside | undefined {
  const [features, name, passthrough, width, height] = answer.trim().split('|');
  if (!features) return undefined;
  return {
    hasSixel: features.split(',').includes('sixel'),
    hasKitty: WITH_PLACEHOLDERS.test(name) && !['off', '0', ''].includes(passthrough),
    cell: { width: Number(width), height: Number(height) },
  };
}

/** Gives nothing where tmux is on another computer, or has no terminal just now. */
export async function askTmux(): Promise<Outside | undefined> {
  const format = FIELDS.map((field) => `#{${field}}`).join('|');
  const asking = promisify(execFile)('tmux', ['display-message', '-p', format], { timeout: PATIENCE_MS });
  return asking.then(
    ({ stdout }) => readOutside(stdout),
    () => undefined,
  );
}

/** Has tmux hand a sequence to the terminal outside. */
export const passedThrough = (sequence: string) =>
  `\x1bPtmux;${sequence.replaceAll('\x1b', '\x1b\x1b')}\x1b\\`;
