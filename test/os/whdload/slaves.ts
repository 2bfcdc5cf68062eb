/** Slaves of our own. The numbers are from WHDLoad's include file, not from the stand-in's tables. */
import fs from 'node:fs';
import path from 'node:path';
import { encodeHunk } from '../../../src/formats/programs/hunk.ts';
import { Files } from '../../../src/host/files.ts';
import { assembleFile } from '../../../src/target/loading/assembly.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, scratch } from '../../target/guest.ts';

// prettier-ignore
const offsets = {
  Abort: 4, LoadFile: 8, SaveFile: 0xc, ListFiles: 0x14, Decrunch: 0x18, LoadFileDecrunch: 0x1c, FlushCache: 0x20,
  GetFileSize: 0x24, DiskLoad: 0x28, DiskLoadDev: 0x2c, CRC16: 0x30, Control: 0x34, SaveFileOffset: 0x38,
  LoadFileOffset: 0x4c, Relocate: 0x50, Delay: 0x54, DeleteFile: 0x58, SetCPU: 0x60, Patch: 0x64, LoadKick: 0x68,
  GetFileSizeDec: 0x70, PatchSeg: 0x74, Examine: 0x78, ExNext: 0x7c, GetCustom: 0x80, VSNPrintF: 0x84, Log: 0x88,
  ReadJoyPort: 0x8c,
};

export const NO_ERROR = 2;

/** `code` has the resload base in a5, and ends at the label `done`. `data` follows it. */
export function slaveSource(code: string, header = {}): string {
  const { version = 17, flags = 0, base = 0x20000, expansion = 0, data = '' } = header;
  const texts = { folder: '', name: '', info: '', kick: '', config: '', ...header.texts };
  const pointer = (name) => (texts[name] ? `${name}_text-slave` : 0);
  const fields = [
    [4, 'keys: dc.b 0,0'],
    [8, `expansion: dc.l ${expansion}`],
    [10, ` dc.w ${pointer('name')},0,${pointer('info')}`],
    [16, ` dc.w ${pointer('kick')},0,0,0`],
    [17, ` dc.w ${pointer('config')}`],
  ];
  return `
${Object.entries(offsets)
  .map(([name, offset]) => `_${name} equ ${offset}`)
  .join('\n')}
call    macro
        jsr     _\\1(a5)
        endm
; Calls \\1 with the string \\2 in a0.
named   macro
        lea     .name\\@(pc),a0
        bra.s   .call\\@
.name\\@: dc.b   \\2,0
        even
.call\\@: call   \\1
        endm
slave:  moveq   #-1,d0
        rts
        dc.b    "WHDLOADS"
        dc.w    ${version},${flags}
        dc.l    ${base},0
        dc.w    entry-slave,${pointer('folder')},0
${fields.map(([since, line]) => (version >= since ? line : '')).join('\n')}
entry:  move.l  a0,a5
${code}
done:   bra.s   done
${data}
${Object.entries(texts)
  .map(([name, text]) => `${name}_text: dc.b ${[...Buffer.from(text, 'latin1'), 0].join()}`)
  .join('\n')}`;
}

export const executableOf = (source: string) =>
  encodeHunk(assembleFile(new Files(), scratch({ 'a.s': source })('a.s'), {}));

/** A folder with the slave and `files`, opened. */
export function install(code: string, { files = {}, options = {}, ...header } = {}) {
  const file = scratch({ 'Game.slave': executableOf(slaveSource(code, header)) });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(file(name)), { recursive: true });
    fs.writeFileSync(file(name), content);
  }
  const session = drive(openTarget({ file: file(), ...options }));
  const bytes = (address, length) => Buffer.from(session.target.machine.peekBytes(address, length));
  return {
    ...session,
    file,
    hex: (address, length) => bytes(address, length).toString('hex'),
    text: (address, length) => bytes(address, length).toString('latin1'),
    values: (names: string) => names.split(' ').map((name) => session.value(name) >>> 0),
  };
}

/** The same, once the code has run. */
export function ran(code: string, settings = {}) {
  const session = install(code, settings);
  const { reason, text } = session.run('until done');
  if (session.value('pc') !== session.value('done')) throw new Error(`${reason}: ${text}`);
  return session;
}
