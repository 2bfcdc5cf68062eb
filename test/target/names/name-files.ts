/** A program, and its names as other tools list them. */

/** Code of 6 bytes, which is 8 as a hunk, and data that loads far from it. */
export const TWO_HUNKS = `
start:  bsr.s   inner
        rts
inner:  rts
        section chips,data_c
table:  dc.l    1,2
`;

export const FILES = {
  'Ghidra CSV': [
    '"Type","Location","Name"',
    '"Function","ram:0021f004","tick"',
    '"Function","0021f004","FUN_0021f004"',
    '"Data Label","0021f00c","score"',
    '"Data Label","00dff180","say\\,\\"hi\\""',
    '"External Function","External[ ? ]","Open"',
  ],
  'Ghidra text': ['tick 0x0021f004 f', 'score 0x0021f00c l'],
  nm: ['00000004 00000002 T tick', '00000004 d score', '00000028 a WIDTH', '         U Open'],
  'GNU ld map': [
    'Linker script and memory map',
    '.text           0x00000400        0x6',
    ' .text          0x00000400        0x6 main.o',
    '                0x00000404                tick',
    '.a_very_long_section_name',
    '                0x00002408        0x8',
    '                0x0000240c                score',
    '.comment        0x00000000       0x12',
  ],
  'vlink map': [
    'Section mapping (numbers in hex):',
    '  00000000 CODE  (size 6)',
    '  00000000 chips  (size 8, allocated 8)',
    'Symbols of CODE:',
    '  0x00000004 tick: global reloc, size 0',
    'Symbols of chips:',
    '  score: local reloc, value 0x4, size 0',
  ],
};
