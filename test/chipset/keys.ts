/** A guest that stores through a5 each code that the keyboard sends, but for its own, from $F9 up. */

export const readingKeys = (handshake = pulse()) => `
  ${pulse()}
poll: btst #3,CIAA+ICR
  beq.s poll
  move.b CIAA+SDR,d0
  not.b d0
  ror.b #1,d0
  cmp.b #$f9,d0
  bhs.s answer
got: move.b d0,(a5)+
answer:
  ${handshake}
  bra.s poll`;
export const pulse = (delay = '') => ` bset #6,CIAA+CRA\n${delay}\n bclr #6,CIAA+CRA`;
