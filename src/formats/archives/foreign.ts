import { startsWith } from '../magic.ts';

const kinds = [
  { magic: '7z\xbc\xaf', name: 'a 7z archive', command: '7z x' },
  { magic: '\xfd7zXZ', name: 'an xz archive', command: 'unxz' },
  { magic: 'Rar!\x1a', name: 'a RAR archive', command: 'unar' },
  { magic: 'LZX\0', name: 'an LZX archive', command: 'unar' },
];

/** What to say of an archive of a kind that is not read. */
export function foreignArchive(bytes: Uint8Array): string | undefined {
  const kind = kinds.find(({ magic }) => startsWith(bytes, magic));
  return kind && `is ${kind.name}; unpack it first, with "${kind.command}"`;
}
