/** Every kind of file, damaged, opens or is refused. What opens can be run, looked at, saved and taken back. */
import fs from 'node:fs';
import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { beforeEach, test } from 'vitest';
import { encodeOfs } from '../../src/formats/disks/ofs.ts';
import { encodeHunk } from '../../src/formats/programs/hunk.ts';
import { encodeState } from '../../src/formats/state-file.ts';
import { Files } from '../../src/host/files.ts';
import { assembleFile } from '../../src/target/loading/assembly.ts';
import { disassembleFile } from '../../src/target/loading/disassembly.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { decodeSavedState, FORMAT } from '../../src/target/states/format.ts';
import { extendedAdf, patterned } from '../formats/disks/disks.ts';
import { dosImage, longOf, setLong } from '../formats/disks/dos-disks.ts';
import { elf, R_68K_32 } from '../formats/programs/elf-files.ts';
import { drive, romWith, STRIPES } from '../target/guest.ts';
import { FILES, TWO_HUNKS } from '../target/names/name-files.ts';
import {
  anywhere,
  damaged,
  edgeLong,
  enterScratch,
  fuzz,
  resultOrRefusal,
  reworded,
  saved,
  survives,
} from './fuzz.ts';

const USE = [
  'list',
  'disasm',
  'step 3',
  'frame 2',
  'bt',
  'clocks',
  'contour',
  'hooks',
  'disks',
  'rstep',
  'reset',
];

const SOURCE = `
WIDTH   equ     40*8
        rsreset
x       rs.w    2
clear   macro
        ifc     "\\1","all"
.l\\@    clr.l   (a0)+
        else
        moveq   #NARG,\\1
        endc
        endm
start:  lea     table(pc),a0
        clear   all
        rept    3
        clear   d1
        endr
        movem.l d0-d3/a2,-(sp)
        move.w  x(a0,d1.w),far
        bne     start
        cnop    0,4
table:  dcb.w   WIDTH/16,%101
        dc.b    "text",0
        incbin  "two.s",2,8
        section more,bss_c
far:    ds.l    4`;

const HOOKS = `tick - 0x4754F0 ; a comment
a = $52B910 and b = start+2
These two run.
clock loop inner
comment hunk0+2 ; text
fill inner
contour table 320x200
starts table 4
pointer table table+2`;

beforeEach(() => enterScratch({ 'two.s': TWO_HUNKS, 'stripes.s': STRIPES }));

function use(options): void {
  const target = resultOrRefusal(() => openTarget(options));
  if (target) survives(target, USE);
}

const hunk = () => encodeHunk(assembleFile(new Files(), saved('sound.s', SOURCE), {}));
const bootable = () => encodeOfs('disk', {}, Uint8Array.of(0x70, 0, 0x4e, 0x75));
const tracks = () => [
  { type: 0, data: bootable().subarray(0, 5632), bits: 45_056 },
  { type: 1, data: patterned(12_668), bits: 101_341 },
];

test.each(
  Object.entries({
    hunk: () => damaged(hunk()),
    ELF: () => damaged(elf({ relocation: R_68K_32 })),
    ADF: () => damaged(bootable(), 32),
    'extended ADF': () => damaged(extendedAdf(tracks()), 48),
    ROM: () => damaged(romWith([0x60fe]), 24),
    gzip: () => damaged(gzipSync(hunk())),
    noise: () => fc.uint8Array(),
  }),
)('%s', (kind, files) =>
  fuzz(
    20,
    fc.property(files(), (bytes) => {
      use({ file: saved('file', bytes) });
      if (kind === 'hunk' || kind === 'ELF') resultOrRefusal(() => disassembleFile(new Files(), 'file'));
    }),
  ),
);

const SCRIPT = `; a comment
assign data: df0:s
cd data:
if not exists "no file"
  run >nil: /game 1 2
else
  skip end
endif
execute startup-sequence
lab end
df0:game`;

function useDisk(image): void {
  const target = resultOrRefusal(() => openTarget({ file: saved('disk', image) }));
  if (target) survives(target, ['disk files df0', 'disk extract df0 large out', ...USE]);
}

test('a file system whose checksums are right', () => {
  const sound = dosImage({ s: { 'startup-sequence': SCRIPT }, game: hunk(), large: patterned(36_000) });
  const blocks = Array.from({ length: 90 }, (_, index) => 880 + index);
  const tables = blocks.filter((block) => [2, 16].includes(longOf(sound, block, 0)));
  const field = fc.oneof(fc.constantFrom(0, 30, 55, 76, 77, 81, 108, 117, 124, 126, 127), fc.nat(127));
  const change = fc.tuple(
    fc.constantFrom(...tables),
    field,
    fc.oneof(fc.constantFrom(...tables, -3, -4), edgeLong),
  );
  const tried = (changes) => {
    const image = Buffer.from(sound);
    for (const [block, index, value] of changes) setLong(image, block, index, value);
    useDisk(image);
  };
  fuzz(10, fc.property(fc.array(change, { minLength: 1, maxLength: 6 }), tried));
});

test('a startup-sequence', () => {
  const game = hunk();
  fuzz(
    10,
    fc.property(reworded(SCRIPT), (text) => useDisk(dosImage({ s: { 'startup-sequence': text }, game }))),
  );
});

test('source', () =>
  fuzz(
    60,
    fc.property(reworded(SOURCE), (text) => use({ file: saved('file.s', text) })),
  ));

test('names and hooks', () => {
  const texts = [HOOKS, HOOKS, ...Object.values(FILES).map((lines) => lines.join('\n'))];
  const tried = (text) => use({ file: 'two.s', hooks: [saved('names', text)] });
  fuzz(40, fc.property(fc.oneof(...texts.map((text) => reworded(text))), tried));
});

test('an expected picture', () => {
  const { target, run } = drive(openTarget({ file: 'stripes.s' }));
  run('frame 3; dump sound.png');
  const tried = (bytes) => survives(target, [`expect screen ${saved('file.png', bytes)}`]);
  fuzz(20, fc.property(damaged(fs.readFileSync('sound.png')), tried));
});

test('a state whose checksum is right', () => {
  const { run } = drive(openTarget({ file: 'two.s', hooks: [saved('names', HOOKS)] }));
  run('step; save sound');
  const sound = decodeSavedState(fs.readFileSync('sound'), '');
  const small = [...sound.cells].filter(([, cells]) => cells.length < 1000);
  const odd = fc.constantFrom(
    undefined,
    null,
    -1,
    0.5,
    3,
    2 ** 31 - 1,
    1e15,
    '',
    'text',
    [],
    [null],
    {},
    true,
  );
  const tried = (path, value) => {
    const state = structuredClone({ ...sound, cells: new Map(small) });
    let [parent, key] = [{ state }, 'state'];
    for (const choice of path) {
      const keys = typeof parent[key] === 'object' ? Object.keys(parent[key] ?? {}) : [];
      if (keys.length > 0) [parent, key] = [parent[key], keys[choice % keys.length]];
    }
    parent[key] = value;
    use({ file: saved('file', encodeState(FORMAT, state)) });
    survives(openTarget({ file: 'two.s' }), ['load file', ...USE]);
  };
  fuzz(20, fc.property(fc.array(anywhere, { minLength: 1, maxLength: 5 }), odd, tried));
});
