/** A guest that stores through a5 each code that the keyboard sends. */

export const readingKeys = (handshake = pulse()) => `
poll: btst #3,CIAA+ICR
  beq.s poll
  move.b CIAA+SDR,d0
  not.b d0
  ror.b #1,d0
got: move.b d0,(a5)+
  ${handshake}
  bra.s poll`;
export const pulse = (delay = '') => ` bset #6,CIAA+CRA\n${delay}\n bclr #6,CIAA+CRA`;
