/** Fills in a screen from what a NewScreen and its tags ask for. */
import { signedWord } from '../../../base/numbers.ts';
import type { System } from '../../system.ts';
import { initBitMap } from '../graphics/bitmaps.ts';
import { heightOf, readBox, widthOf, writeBox, type Box } from '../graphics/boxes.ts';
import { fromNibbles, initColourMap, loadColourRecords, setColours } from '../graphics/colours.ts';
import { findFont, fontOf, setFont } from '../graphics/fonts.ts';
import { KEY_BITS, Overscan, overscanOf, ticksOf } from '../graphics/modes.ts';
import { initRastPort } from '../graphics/pens.ts';
import { BitMap, ColorMap, Extra, Mode, RasInfo, RastPort, TextAttr } from '../graphics/structures.ts';
import { tagValues } from '../utility/tags.ts';
import { COLOUR_REGISTERS } from '../graphics/viewports.ts';
import { initViewPort } from '../graphics/views.ts';
import { viewPortOf } from './display.ts';
import { DrawInfo, NewScreen, PRIVATE, PubScreenNode, Screen, ScreenFlag, withFlag } from './structures.ts';

const FIRST_TAG = 0x80000020;
/** Counted from FIRST_TAG. */
// prettier-ignore
const Tag = {
  left: 1, top: 2, width: 3, height: 4, depth: 5, detailPen: 6, blockPen: 7, title: 8, colours: 9, errorCode: 0xa,
  font: 0xb, type: 0xd, bitmap: 0xe, publicName: 0xf, mode: 0x12, clip: 0x13, overscan: 0x14, showTitle: 0x16,
  behind: 0x17, quiet: 0x18, pens: 0x1a, interleaved: 0x22, colours32: 0x23, likeWorkbench: 0x27,
};
const STANDARD_SIZE = -1;
const END_OF_LIST = 0xffff;
/** For details, blocks, text, shine, shadow, fills, text on those, the background, highlights, and three for the bar. */
const PENS = [0, 1, 1, 2, 1, 3, 1, 0, 2, 1, 2, 1];
const FIRST_FOUR_PENS = 0b1111;

/** What a NewScreen and the tags ask for. */
export function wishesOf(system: System, address: number, tagList: number) {
  const given = address ? NewScreen(system, address) : undefined;
  const extension = given && given.Type & ScreenFlag.extended ? given.Extension : 0;
  const tags = new Map([...tagValues(system, extension), ...tagValues(system, tagList)]);
  const tag = (name: keyof typeof Tag) => tags.get(FIRST_TAG + Tag[name]);
  const size = (name: keyof typeof Tag, old: number | undefined, usual: number) => {
    const value = signedWord(tag(name) ?? old ?? STANDARD_SIZE);
    return value <= 0 ? usual : value;
  };
  const mode = tag('mode') ?? (given ? given.ViewModes & KEY_BITS : tag('likeWorkbench') ? Mode.hires : 0);
  const clipAt = tag('clip');
  const standard = clipAt
    ? readBox(system, clipAt)
    : overscanOf(system, mode, tag('overscan') ?? Overscan.text);
  const width = size('width', given?.Width, widthOf(standard));
  const height = size('height', given?.Height, heightOf(standard));
  const left = signedWord(tag('left') ?? given?.LeftEdge ?? standard.left);
  const top = signedWord(tag('top') ?? given?.TopEdge ?? standard.top);
  // A screen that is a little larger than the standard is meant as overscan, and a much larger one to be scrolled.
  const widest = overscanOf(system, mode, Overscan.max);
  const isClipped = clipAt !== undefined || tag('overscan') !== undefined;
  const clip: Box = {
    ...(isClipped || width > widthOf(widest) ? standard : widest),
    ...(isClipped || height > heightOf(widest)
      ? { top: standard.top, bottom: standard.bottom }
      : { top: widest.top, bottom: widest.bottom }),
  };
  const type = tag('type') ?? given?.Type ?? ScreenFlag.custom;
  const bitmap = tag('bitmap') ?? (type & ScreenFlag.customBitMap ? given?.CustomBitMap : 0) ?? 0;
  let flags = withFlag(type, ScreenFlag.customBitMap, bitmap);
  flags = withFlag(flags, ScreenFlag.showTitle, tag('showTitle') ?? true);
  flags = withFlag(flags, ScreenFlag.hires, mode & Mode.hires);
  for (const name of ['behind', 'quiet'] as const)
    flags = withFlag(flags, ScreenFlag[name], tag(name) ?? flags & ScreenFlag[name]);
  const depth =
    tag('depth') ?? given?.Depth ?? (bitmap ? BitMap(system, bitmap).Depth : tag('likeWorkbench') ? 2 : 1);
  return { given, tag, mode, clip, left, top, width, height, depth, bitmap, flags };
}

type Wishes = ReturnType<typeof wishesOf>;

function setUpLook(system: System, screen: Screen, { given, tag, mode, depth }: Wishes): void {
  const port = RastPort(system, screen.RastPort);
  const attributes = tag('font') ?? given?.Font;
  if (attributes) setFont(system, port, findFont(system, attributes)?.address ?? 0);
  const font = fontOf(system, port);
  TextAttr(system, screen.TextAttr).set({
    Name: font.Name,
    YSize: font.YSize,
    Style: font.Style,
    Flags: font.Flags,
  });
  const title = tag('title') ?? given?.DefaultTitle ?? 0;
  screen.set({ Title: title, DefaultTitle: title, Font: screen.TextAttr, PubName: tag('publicName') ?? 0 });
  PubScreenNode(system, screen.PubNode).Flags = screen.PubName && PRIVATE;
  screen.set({
    DetailPen: tag('detailPen') ?? given?.DetailPen ?? 0,
    BlockPen: tag('blockPen') ?? given?.BlockPen ?? 1,
  });
  screen.set({
    BarHeight: font.YSize + 2,
    BarVBorder: 1,
    BarHBorder: 5,
    WBorTop: 2,
    WBorLeft: 4,
    WBorRight: 4,
    WBorBottom: 2,
  });

  const { x, y } = ticksOf(system, mode);
  DrawInfo(system, screen.DrawInfo).set({
    Version: 2,
    NumPens: PENS.length,
    Pens: screen.Pens,
    Font: font.address,
    Depth: depth,
    ResolutionX: x,
    ResolutionY: y,
  });
  let own = tag('pens') ?? 0;
  PENS.forEach((usual, index) => {
    if (own && system.word(own + 2 * index) === END_OF_LIST) own = 0;
    system.setWord(screen.Pens + 2 * index, own ? system.word(own + 2 * index) : usual);
  });
}

function setUpColours(system: System, screen: Screen, { tag }: Wishes): void {
  initColourMap(system, screen.ColorMap, COLOUR_REGISTERS);
  ColorMap(system, screen.ColorMap).set({
    vp: screen.ViewPort,
    vpe: screen.ViewPortExtra,
    PensInUse: FIRST_FOUR_PENS,
  });
  for (let at = tag('colours') ?? 0; at && system.word(at) !== END_OF_LIST; at += 8) {
    const colour = fromNibbles(system.word(at + 2), system.word(at + 4), system.word(at + 6));
    setColours(system, screen.ViewPort, system.word(at), [colour]);
  }
  loadColourRecords(system, screen.ViewPort, tag('colours32') ?? 0);
}

/** All but its planes. */
export function initScreen(system: System, screen: Screen, wishes: Wishes): void {
  const { given, tag, mode, clip, left, top, width, height, depth, bitmap, flags } = wishes;
  screen.set({ LeftEdge: left, TopEdge: top, Width: width, Height: height, Flags: flags });
  if (bitmap) system.setBytes(screen.BitMap, system.bytes(bitmap, BitMap.size));
  else initBitMap(system, screen.BitMap, depth, width, height);
  const shown = tag('bitmap') || screen.BitMap;
  initRastPort(system, screen.RastPort).BitMap = shown;
  RasInfo(system, screen.RasInfo).BitMap = shown;
  initViewPort(system, screen.ViewPort);
  viewPortOf(system, screen).set({
    ColorMap: screen.ColorMap,
    RasInfo: screen.RasInfo,
    DxOffset: left,
    DyOffset: top,
    DWidth: width,
    DHeight: height,
    Modes: (mode & KEY_BITS) | ((given?.ViewModes ?? 0) & ~KEY_BITS) | Mode.sprites,
  });
  const extra = Extra(system, screen.ViewPortExtra);
  extra.Owner = screen.ViewPort;
  writeBox(system, extra.DisplayClip, clip);
  setUpLook(system, screen, wishes);
  setUpColours(system, screen, wishes);
}
