// iTerm2's inline images, which take the place of the cells under them.
import { patchPng } from './patch-png.ts';
import { moveTo, type Patch, type Protocol } from './protocol.ts';

export class Iterm implements Protocol {
  /** The size is given in cells, since on a dense display its pixels are not the ones that it reports. */
  encode(patch: Patch): string {
    const png = patchPng(patch);
    const { width, height } = patch.cells;
    const settings = `inline=1;size=${png.length};width=${width};height=${height};preserveAspectRatio=0`;
    return `${moveTo(patch.cells)}\x1b]1337;File=${settings}:${png.toString('base64')}\x07`;
  }
}
