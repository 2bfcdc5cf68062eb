import fs from 'node:fs';
import path from 'node:path';
import AdmZip from 'adm-zip';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Controller } from '../../../src/controller/controller.ts';
import { RomOffer } from '../../../src/controller/rom-offer.ts';
import { identifyRom } from '../../../src/formats/rom.ts';
import { findRoms } from '../../../src/target/loading/found-roms.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, enterEmptyFolder, romWith, scratch } from '../guest.ts';

/** A ROM that loops, with a Kickstart's header and checksum. */
function madeUp(version, revision, text = '') {
  const rom = romWith([0x60fe, 0xffff, version, revision]);
  rom.write(text, 0x18);
  let sum = 0;
  for (let at = 0; at < rom.length; at += 4) sum = (sum + rom.readUInt32BE(at)) % 0xffffffff;
  rom.writeUInt32BE(0xffffffff - sum, rom.length - 24);
  return rom;
}

let home;
function put(name, content) {
  fs.mkdirSync(path.dirname(home(name)), { recursive: true });
  fs.writeFileSync(home(name), content);
}

function putAros() {
  const zip = new AdmZip();
  zip.addFile('share/one.bin', madeUp(46, 11, 'AROS ROM'));
  zip.addFile('share/two.bin', madeUp(46, 11, 'AROS EXT'));
  put('system/fs-uae/fs-uae.dat', zip.toBuffer());
}

beforeEach(() => {
  home = scratch();
  for (const name of ['HOME', 'USERPROFILE', 'XDG_CONFIG_HOME']) vi.stubEnv(name, home());
  for (const name of ['XDG_DATA_DIRS', 'AMIGAFOREVERDATA', 'PUBLIC', 'APPDATA'])
    vi.stubEnv(name, home('system'));
  onTestFinished(() => void vi.unstubAllEnvs());
});

it.each([
  [34, 5, '', '1.3', false],
  [37, 175, '', '2.04', false],
  [37, 350, '', '2.05', false],
  [37, 175, 'A3000 Bonus', '2.04', true],
  [39, 106, '', '3.0', true],
  [40, 63, '', '3.1', false],
  [40, 68, '', '3.1', true],
])('Kickstart %i.%i %s is %s', (version, revision, text, name, needs68020) => {
  expect(identifyRom(madeUp(version, revision, text))).toMatchObject({ name, needs68020, isIntact: true });
});

describe('the ROMs on a computer', () => {
  it('are found by content, each once, past what is no ROM', () => {
    const key = Buffer.from('a key');
    const scrambled = madeUp(40, 63).map((byte, at) => byte ^ key[at % key.length]);
    put('Documents/FS-UAE/Kickstarts/old/anything', madeUp(34, 5));
    put('retroarch/system/again.rom', madeUp(34, 5));
    put('retroarch/system/swapped.bin', madeUp(37, 175).swap16());
    put('retroarch/system/console.bin', Buffer.alloc(512 << 10, 7));
    put('retroarch/system/broken.zip', 'PK\x03\x04');
    fs.symlinkSync(home('retroarch'), home('retroarch/system/loop'));
    put('system/Shared/rom/a.rom', Buffer.concat([Buffer.from('AMIROMTYPE1'), scrambled]));
    put('system/Shared/rom/rom.key', key);
    putAros();
    expect(findRoms().map(({ name }) => name)).toEqual(['1.3', '2.04', '3.1', 'aros', 'aros']);
  });

  it('are chosen by name, after a file of that name, and never unasked', () => {
    put('Amiberry/ROMs/a', madeUp(34, 5));
    enterEmptyFolder();
    const revision = () => openTarget({ rom: '1.3' }).machine.peek(0xfc000e, 2);
    expect(revision()).toBe(5);
    fs.writeFileSync('1.3', madeUp(34, 9));
    expect(revision()).toBe(9);
    expect(openTarget({}).machine.config.rom).toBeUndefined();
  });

  it('are refused by name if they cannot run', () => {
    put('Amiberry/ROMs/a', madeUp(40, 68));
    put('Amiberry/ROMs/b', madeUp(34, 5).fill(1, 0x200, 0x201));
    expect(() => openTarget({ rom: '3.1' })).toThrow('Kickstart 3.1 (40.68), which needs a 68020');
    expect(() => openTarget({ rom: '1.3' })).toThrow('wrong checksum');
    expect(() => openTarget({ rom: 'aros' })).toThrow('halfbrite roms');
    expect(openTarget({ rom: home('Amiberry/ROMs/a') }).notes.join()).toContain('needs a 68020');
  });

  it('include AROS, with its extended ROM and RAM, which a state finds again when it has moved', () => {
    putAros();
    const { run } = drive(openTarget({ rom: 'AROS', sizes: { model: 'a600' } }));
    run(`save "${home('a.state')}"`);
    put('deeper/a.state', fs.readFileSync(home('a.state')));
    const { config } = openTarget({ file: home('deeper/a.state') }).machine;
    expect(config).toMatchObject({ model: 'a600', fastKb: 2048 });
    expect(identifyRom(config.extendedRom).kind).toBe('aros extension');
  });

  it('are offered when the stand-in lacks something, and what was set up comes along', () => {
    putAros();
    put('Amiberry/ROMs/a', madeUp(34, 5));
    const offerAfter = (source) => {
      put('guest.s', source);
      const { target, run } = drive(openTarget({ file: home('guest.s') }));
      const controller = new Controller(target);
      const offer = new RomOffer(controller, (rom) => openTarget({ rom }));
      run('break blit; frame 2');
      return { controller, offer, title: offer.after({ kind: 'frame', frame: 0, lastFrame: 0 }) };
    };
    expect(offerAfter(' illegal').title).toBeUndefined();

    const lacking =
      ' move.l 4.w,a6\n lea n(pc),a1\n jsr -408(a6)\n moveq #20,d0\n rts\nn: dc.b "rare.library",0';
    const { controller, offer, title } = offerAfter(lacking);
    expect(title).toBe('Kickstart 1.3 (34.5)');
    offer.accept();
    const { target } = controller;
    expect([target.os, target.breakpoints.all.length]).toEqual([undefined, 1]);
    drive(target).run(/load ".*"/.exec(target.notes.join('\n'))[0]);
    expect(target.runner.ended.cause).toContain('returned 20');
  });
});
