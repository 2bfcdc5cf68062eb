/** ELF executables for tests. */

export const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
export const [TEXT, BSS] = [0x80001000, 0x80003000];
export const [R_68K_32, R_68K_16, R_68K_PC32, R_68K_PC16, R_68K_PC8] = [1, 2, 4, 5, 6];

/** `start`, the entry, is the second long of .text, which holds the address of `buffer`. */
export function elf({ relocation = 0, type = 2, machine = 4, more = [] } = {}) {
  const symbols = longs(0, 0, 0, 0, 1, TEXT + 4, 0, 1, 7, BSS + 8, 0, 2, 14, 40, 0, 0xfff1);
  const parts = [
    { name: '', type: 0 },
    { name: '.text', type: 1, flags: 6, address: TEXT, data: longs(0, BSS + 8) },
    { name: '.bss.MEMF_CHIP', type: 8, flags: 3, address: BSS, size: 16 },
    { name: '.symtab', type: 2, link: 4, data: symbols },
    { name: '.strtab', type: 3, data: Buffer.from('\0start\0buffer\0WIDTH\0') },
    ...(relocation
      ? [{ name: '.rela.text', type: 4, info: 1, data: longs(TEXT + 4, (2 << 8) | relocation, 0) }]
      : []),
    ...more,
  ];
  const names = `${parts.map(({ name }) => name).join('\0')}\0`;
  parts.push({ name: '', type: 3, data: Buffer.from(names) });
  let offset = 52 + 40 * parts.length;
  const table = parts.map(({ name, type, flags, address, data = [], size = data.length, link, info }) =>
    longs(
      names.indexOf(`${name}\0`),
      type,
      flags,
      address,
      (offset += data.length) - data.length,
      size,
      link,
      info,
      0,
      0,
    ),
  );
  const header = longs(
    0x7f454c46,
    0x01020100,
    0,
    0,
    (type << 16) | machine,
    1,
    TEXT + 4,
    0,
    52,
    0,
    0,
    40,
    parts.length * 0x10001 - 1,
  );
  return Buffer.concat([header, ...table, ...parts.flatMap(({ data }) => data ?? [])]);
}
