/** Pictures with text in them, drawn without any of the code that reads it. */
import { STRIPES, guest } from '../../target/guest.ts';
import { frameTextOf } from '../../../src/questions/text/frame-text.ts';

/** The stand-in's font, as the search finds it. */
export const topaz = () => frameTextOf(guest(STRIPES).target).fonts.find(({ name }) => name === 'topaz 8');

/** A pen is a colour register, and each has a colour of its own. */
export const colourOf = (pen: number) => (pen * 0x2a7 + 0x123) & 0xfff;

export class Sketch {
  readonly colours: Uint16Array;
  readonly registers: Uint8Array;
  hires = false;
  woven = false;

  constructor(
    readonly width = 320,
    readonly height = 64,
  ) {
    this.colours = new Uint16Array(width * height).fill(colourOf(0));
    this.registers = new Uint8Array(width * height);
  }

  box(left: number, top: number, width: number, height: number, pen: number): this {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) {
        this.colours[y * this.width + x] = colourOf(pen);
        this.registers[y * this.width + x] = pen;
      }
    }
    return this;
  }

  /** `pen` may depend on the row, and `lean` moves a row to the right. */
  write(
    font,
    text: string,
    left: number,
    top: number,
    pen,
    { across = 1, down = 1, spacing = 0, lean = () => 0 } = {},
  ): this {
    let x = left;
    for (const character of text) {
      const glyph = font.glyphs.find((each) => each.character === character);
      glyph?.columns.forEach((column, index) => {
        for (let row = 0; row < font.height; row++) {
          const from = x + (glyph.left + index + lean(row)) * across;
          if ((column >> row) & 1)
            this.box(from, top + row * down, across, down, typeof pen === 'number' ? pen : pen(row));
        }
      });
      x += ((glyph?.advance ?? font.space) + spacing) * across;
    }
    return this;
  }

  /** As it is now. */
  get picture() {
    const { width, height, hires, woven } = this;
    return { width, height, hires, woven, colours: this.colours.slice(), registers: this.registers.slice() };
  }
}

/** With no room to spare around its letters, and a narrow space. */
export const proportional = (font) => ({
  ...font,
  baseline: undefined,
  space: 4,
  glyphs: font.glyphs.map((glyph) => ({ ...glyph, left: 0, advance: glyph.columns.length + 1 })),
});

/** A guest that shows a hires plane of 640 by `rows`, at `plane`. `data` follows its code. */
export const blankScreen = (rows: number, data = '') => `
start:  move.l  #copper,$dff080
        move.w  #$8380,$dff096
idle:   bra.s   idle
plane   equ     $40000
${data}
        section list,data_c
copper: dc.w    $08e,$2c81,$090,${((0x2c + rows) & 0xff) << 8}+$c1,$092,$3c,$094,$d4,$100,$9200
        dc.w    $0e0,4,$0e2,0,$180,$05a,$182,$fff,$ffff,$fffe
`;

/** Puts a sketch of 640 pixels across in that guest's plane. */
export function show({ machine }, { registers }: Sketch): void {
  const plane = new Uint8Array(registers.length / 8);
  registers.forEach((pen, at) => (plane[at >> 3] |= pen << (~at & 7)));
  machine.pokeBytes(0x40000, plane);
}
