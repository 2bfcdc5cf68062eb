/** A ROM that writes random values to random registers and runs random words as code. */
import { createHash } from 'node:crypto';
import { plainAmiga, romOf } from './guest.ts';

const { rom: scaffold } = romOf(
  `    lea $fd0000,a4
again: move #$2700,sr
       lea $3000,sp
       lea 8,a0
       moveq #45,d0
vectors: move.l #again,(a0)+
       dbf d0,vectors
       lea $dff000,a6
       move.l a4,d0
       and.l #$fffe,d0
       lea $fd0000,a4
       add.l d0,a4
       moveq #7,d1
write: move.w (a4)+,d0
       and.w #$1fe,d0
       move.w (a4)+,(a6,d0.w)
       dbf d1,write
       move.w #$83c0,DMACON(a6)
       move.w (a4)+,d0
       and.w #$0f00,d0
       lea CIAB,a0
       move.b 1(a4),(a0,d0.w)
       move.w (a4)+,d0
       move.l (a4)+,d1
       move #$2000,sr
       lea $1000,a0
       move.l (a4)+,(a0)
       move.l #$4afc4afc,4(a0)
       jmp (a0)`,
);

export function randomGuest(seed: number) {
  const rom = scaffold.slice();
  for (let at = 0x10000; at < 0x30000; at += 32)
    rom.set(createHash('sha256').update(`${seed} ${at}`).digest(), at);
  return { ...plainAmiga, slowKb: 512, ntsc: seed % 3 === 0, rom };
}
