/** The list of fonts, and a RastPort's font and style. */
import { Offset } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { needless } from '../declare.ts';
import { nodesOf, remove } from '../exec/lists.ts';
import { gfxBase, TextAttr, TextFont, type RastPort } from './structures.ts';
import { portAt } from './surface.ts';

export const Style = { underlined: 1, bold: 2, italic: 4, colour: 0x40 };
export const FontFlag = { rom: 1, disk: 2, proportional: 0x20 };
const SOFT_STYLES = Style.underlined | Style.bold | Style.italic;
const FONT_NODE = 12;

export const fontsInMemory = (system: System) =>
  nodesOf(system, gfxBase(system).TextFonts).map((node) => TextFont(system, node));

/** A name may have a path before it. */
export const fontName = (system: System, name: number) =>
  system
    .text(name)
    .replace(/^.*[:/]/, '')
    .toLowerCase();

interface Face {
  readonly YSize: number;
  readonly Style: number;
}

/** The nearest in size, and of those the nearest in style. */
export function nearest<Font extends Face>(fonts: readonly Font[], wanted: Face) {
  const distance = ({ YSize, Style }: Font) =>
    4 * Math.abs(YSize - wanted.YSize) +
    (YSize > wanted.YSize ? 2 : 0) +
    ((Style ^ wanted.Style) & SOFT_STYLES ? 1 : 0);
  return fonts.toSorted((a, b) => distance(a) - distance(b)).at(0);
}

export function findFont(system: System, attributes: number): TextFont | undefined {
  const wanted = TextAttr(system, attributes);
  const name = fontName(system, wanted.Name);
  const fonts = fontsInMemory(system).filter((font) => fontName(system, font.Name) === name);
  return nearest(fonts, wanted);
}

/** At the head, since the list ends in the ROM. */
export function addFont(system: System, font: number): void {
  const list = gfxBase(system).TextFonts;
  const first = system.long(list);
  system.setLongs(font, [Offset.ln_Succ, first], [Offset.ln_Pred, list]);
  system.setLong(first + Offset.ln_Pred, font);
  system.setLong(list, font);
  TextFont(system, font).set({ Type: FONT_NODE, Accessors: 0 });
}

export function setFont(system: System, port: RastPort, font: number): void {
  if (font === 0) return;
  const { YSize, XSize, Baseline } = TextFont(system, font);
  port.set({ Font: font, TxHeight: YSize, TxWidth: XSize, TxBaseline: Baseline, AlgoStyle: 0 });
}

export const fontOf = (system: System, port: RastPort) =>
  TextFont(system, port.Font || gfxBase(system).DefaultFont);

export const fonts: Part = {
  calls: {
    OpenFont: (system, { a0 }) =>
      findFont(system, a0)?.address ?? system.refuse(`the font ${system.text(TextAttr(system, a0).Name)}`),
    // A font stays in memory, and needs no extension to be drawn.
    ...needless('CloseFont', 'StripFont'),
    ExtendFont: () => 1,
    AddFont: (system, { a1 }) => addFont(system, a1),
    RemFont: (system, { a1 }) => void remove(system, a1),
    SetFont: (system, { a0, a1 }) => setFont(system, portAt(system, a1), a0),
    AskFont(system, { a1, a0 }) {
      const { Name, YSize, Style, Flags } = fontOf(system, portAt(system, a1));
      TextAttr(system, a0).set({ Name, YSize, Style, Flags });
    },
    AskSoftStyle: (system, { a1 }) => ~fontOf(system, portAt(system, a1)).Style & 0xff,
    SetSoftStyle(system, { a1, d0: style, d1 }) {
      const port = portAt(system, a1);
      const own = fontOf(system, port).Style;
      const enabled = d1 & ~own & SOFT_STYLES;
      port.AlgoStyle = (port.AlgoStyle & ~enabled) | (style & enabled);
      return port.AlgoStyle | own;
    },
  },
};
