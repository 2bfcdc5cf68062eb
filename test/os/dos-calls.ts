/** Makes a guest call dos.library, one call at a time. */
import { Volume } from '../../src/formats/disks/volume.ts';
import { encodeHunk } from '../../src/formats/programs/hunk.ts';
import { build } from '../asm/helpers.ts';
import { PRELUDE, program } from './programs.ts';

/** From Commodore's includes, not from the stand-in's own tables. */
// prettier-ignore
const offsets = {
  Open: 30, Close: 36, Read: 42, Write: 48, Input: 54, Output: 60, Seek: 66, DeleteFile: 72, Rename: 78, Lock: 84,
  UnLock: 90, Examine: 102, ExNext: 108, Info: 114, CreateDir: 120, CurrentDir: 126, IoErr: 132, CreateProc: 138,
  LoadSeg: 150, UnLoadSeg: 156, DeviceProc: 174, SetComment: 180, SetProtection: 186, Delay: 198, WaitForChar: 204,
  ParentDir: 210, DupLockFromFH: 372, OpenFromLock: 378, ParentOfFH: 384, ExamineFH: 390, SameLock: 420, ChangeMode: 450, Execute: 222, AllocDosObject: 228, DoPkt: 240, SendPkt: 246, WaitPkt: 252, FGetC: 306, UnGetC: 318,
  FGets: 336, NameFromLock: 402, ExAll: 432, SetFileSize: 456, Fault: 468, CreateNewProc: 498, RunCommand: 504,
  SystemTagList: 606, AssignPath: 624, LockDosList: 654, FindDosEntry: 684, DateToStr: 744, StrToDate: 750,
  ReadArgs: 798, MatchFirst: 822, MatchNext: 828, MatchEnd: 834, FreeArgs: 858, AddPart: 882, SetVar: 900, GetVar: 906,
};

export const [READ_WRITE, OLD_FILE, NEW_FILE] = [1004, 1005, 1006];
export const BUFFER = 0x60000;
const TEXTS = 0x70000;

export const executable = (source) => encodeHunk(build(PRELUDE + source));

export function dosGuest(options = {}) {
  const subject = program(' library dos\nready: nop\ncalling: jsr (a5)\ncalled: bra.s called', options);
  const { machine } = subject.target;
  subject.target.runner.frameLimit = 3000;
  subject.run('until ready');
  const base = machine.register('a6');
  let free = TEXTS;

  /** A string, or a list of long words, goes into memory. */
  function place(value) {
    if (typeof value === 'number') return value;
    const longs = Array.isArray(value) && Buffer.from(Int32Array.from(value.map(place)).buffer).swap32();
    const bytes = longs || Buffer.from(`${value}\0`, 'latin1');
    const address = free;
    free += 4 * Math.ceil(bytes.length / 4);
    machine.pokeBytes(address, bytes);
    return address;
  }

  function begin(name, ...args) {
    args.forEach((value, index) => machine.setRegister(`d${index + 1}`, place(value)));
    machine.setRegister('a6', base);
    machine.setRegister('a5', base - offsets[name]);
    machine.setRegister('pc', subject.value('calling'));
  }

  function finish() {
    const { cause, pc } = subject.run('until called');
    if (pc !== subject.value('called')) throw new Error(cause);
    return machine.register('d0') | 0;
  }

  const call = (name, ...args) => (begin(name, ...args), finish());
  const text = (address = BUFFER) =>
    Buffer.from(machine.peekBytes(address, 300)).toString('latin1').split('\0')[0];
  return {
    ...subject,
    place,
    begin,
    finish,
    call,
    text,
    long: (address) => machine.peek(address, 4) | 0,
    error: (name, ...args) => (call(name, ...args), call('IoErr')),
    volume: (drive) => new Volume(machine.drives.contents(drive)),
    save(name, content) {
      const file = call('Open', name, NEW_FILE);
      call('Write', file, content, content.length);
      call('Close', file);
    },
    /** Its content, or the error. */
    load(name) {
      const file = call('Open', name, OLD_FILE);
      if (file === 0) return call('IoErr');
      const length = call('Read', file, BUFFER, 0x10000);
      call('Close', file);
      return Buffer.from(machine.peekBytes(BUFFER, length)).toString('latin1');
    },
  };
}
