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

/** From line 100 on it clears a plane and thinks. Every eighth time it thinks ten times, which is more than a frame holds. */
export const UNEVEN = `
start:  lea     $dff000,a6
        move.l  #copper,$80(a6)
        move.w  #$83c0,$96(a6)
        moveq   #0,d7
main:   bsr.s   vsync
        bsr.s   draw
        moveq   #0,d6
        addq.w  #1,d7
        and.w   #7,d7
        bne.s   .think
        moveq   #9,d6
.think: bsr.s   think
        dbf     d6,.think
        bra.s   main
vsync:  move.l  4(a6),d0
        and.l   #$1ff00,d0
        cmp.l   #100<<8,d0
        bne.s   vsync
        rts
draw:   bsr.s   clear
        rts
clear:  move.l  #$1000000,$40(a6)
        move.l  #$40000,$54(a6)
        move.w  #(100<<6)+20,$58(a6)
.busy:  btst    #6,2(a6)
        bne.s   .busy
        rts
think:  move.w  #1499,d0
.loop:  dbf     d0,.loop
        rts
        section chip,data_c
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$2200,$0e0,2,$0e2,0,$0e4,3,$0e6,0
        dc.w    $9001,$fffe,$182,$0ff,$ffff,$fffe
`;

/** A packed executable. It fills its second hunk, relocates that and enters it. That takes one of 3 lives, at a5. */
export const CRUNCHED = `
start:  lea     packed(pc),a0
        lea     room,a1
        moveq   #(ends-packed)/2-1,d0
.next:  move.w  (a0)+,d1
        not.w   d1
        move.w  d1,(a1)+
        dbf     d0,.next
        move.l  #room,d0
        add.l   d0,room+2
        jmp     room
packed: dc.w    ~$4bf9,~0,~34,~$5355
        dcb.w   12,~$4e71
        dc.w    ~$60fe,~3
ends:
        section room,bss
room:   ds.b    36`;

/** A boot block that has trackdisk.device read the disk's third sector to $40000, does `then`, and enters $50000. */
export const bootLoader = (then, payload) => `
        dc.b    "DOS",0
        dc.l    0,880
        move.w  #2,28(a1)
        move.l  #512,36(a1)
        move.l  #$40000,40(a1)
        move.l  #1024,44(a1)
        jsr     -456(a6)
        lea     $40000,a0
        lea     $50000,a1
${then}
        lea     $50000,a0
        jmp     (a0)
        cnop    0,1024
${payload}`;
