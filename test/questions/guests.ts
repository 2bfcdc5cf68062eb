/** Clears or sets four words at $20000 with the blitter alone, by the minterm in d0. */
export const BLIT = `
blit:   or.w    #$0100,d0
        move.w  d0,$dff040
        clr.w   $dff042
        clr.w   $dff066
        move.l  #$20000,$dff054
        move.w  #$8240,$dff096
kick:   move.w  #$0044,$dff058
        tst.w   $dff002
.busy:  btst    #6,$dff002
        bne.s   .busy
        rts
`;

export const WAIT_FRAME = `
wait:   cmp.b   #250,$dff006
        bne.s   wait
.leave: cmp.b   #250,$dff006
        beq.s   .leave
        rts
`;
