import { describe, expect, it } from 'vitest';
import { Files } from '../../src/host/files.ts';
import { assembleFile } from '../../src/target/loading/assembly.ts';
import { scratch } from '../target/guest.ts';

const build = (source: string) => assembleFile(new Files(), scratch({ 'main.s': source })('main.s'), {});
const hexOf = (source: string) => Buffer.from(build(source).sections[0].bytes).toString('hex');
const MISSING = ' include "hardware/custom.i"\n include "exec/exec_lib.i"\n';

describe("without the NDK's includes", () => {
  it.each([
    ['_LVOOpenLibrary,_LVOAbortIO,_LVOWaitTOF,_LVOWrite', 'fdd8fe20fef2ffd0'],
    ['dmacon,INTENA,cop1lc,bplpt+4,color+2,aud1+ac_vol,ciaicr', '0096009a008000e4018200b80d00'],
    [
      'DMAF_SETCLR!DMAF_MASTER!DMAF_COPPER,INTF_VERTB,CIAB_GAMEPORT0,MEMF_CHIP,gb_copinit',
      '82800020000600020026',
    ],
  ])('%s are known, with one warning', (names, bytes) => {
    expect(hexOf(`${MISSING} dc.w ${names}`)).toBe(bytes);
    expect(build(`${MISSING} dc.w ${names}`).messages).toEqual([
      expect.stringContaining('includes are missing'),
    ]);
  });

  it("the source's own names come first, wherever they are defined", () => {
    expect(hexOf(`${MISSING} dc.w color,INTREQ\ncolor = 1\nINTREQ = 2`)).toBe('00010002');
  });

  it('a name in other capitals does not hide one that would have been included', () => {
    expect(hexOf(`${MISSING}DMACON equ $f000+dmacon\n dc.w DMACON,dmacon`)).toBe('f0960096');
  });

  it("Devpac's macros call a library", () => {
    expect(hexOf(`${MISSING} CALLEXEC Forbid`)).toBe('2c7800044eaeff7c');
  });

  it('a source that needs more is told of the include too', () => {
    expect(() => build(`${MISSING} dc.w vp_DWidth`)).toThrow(
      /cannot find 'hardware\/custom.i'.*'vp_DWidth' is not defined/s,
    );
  });

  it('only library offsets are known to a source that includes nothing', () => {
    expect(hexOf(' xref _LVOForbid\n dc.w _LVOForbid')).toBe('ff7c');
    expect(() => build(' dc.w color')).toThrow("'color' is not defined");
    expect(() => build(' include "mine.i"')).toThrow('cannot find');
  });
});
