/**
 * What WHDLoad gives a slave: the resload functions. A slave calls them at steps of four bytes up from their base, which
 * is how the stubs of any library lie in the ROM. So the first stub is that base.
 */
import type { Library } from '../../system.ts';
import { resource } from '../declare.ts';
import { aborting } from './abort.ts';
import { controlling } from './control.ts';
import { files } from './files.ts';
import { memory } from './memory.ts';
import { patches } from './patches.ts';
import { player } from './player.ts';
import { settings } from './settings.ts';

const functions = `
  Install Abort LoadFile SaveFile SetCACR ListFiles Decrunch LoadFileDecrunch FlushCache GetFileSize DiskLoad
  DiskLoadDev CRC16 Control SaveFileOffset ProtectRead ProtectReadWrite ProtectWrite ProtectRemove LoadFileOffset
  Relocate Delay DeleteFile ProtectSMC SetCPU Patch LoadKick Delta GetFileSizeDec PatchSeg Examine ExNext GetCustom
  VSNPrintF Log ReadJoyPort`;

export const resload: Library = {
  ...resource('resload', { functions }, settings, aborting, controlling, files, memory, patches, player),
  name: 'resload',
};
