/** A window's own gadgets: buttons, sliders and lines of text. */
import { signedWord } from '../../../base/numbers.ts';
import { chain } from '../../fields.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { heightOf, holds, sized, widthOf, without, type Box } from '../graphics/boxes.ts';
import { fontOf } from '../graphics/fonts.ts';
import { fill, inkOf } from '../graphics/pens.ts';
import { DrawMode, RastPort } from '../graphics/structures.ts';
import { paint, surfaceOf } from '../graphics/surface.ts';
import { write } from '../graphics/text.ts';
import { inset } from './frames.ts';
import { bytesOfText, drawBorder, drawImage, printText } from './imagery.ts';
import { send } from './messages.ts';
import {
  Gadget,
  Idcmp,
  intuitionBase,
  PropInfo,
  StringInfo,
  Window,
  WindowFlag,
  withFlag,
} from './structures.ts';

// prettier-ignore
const GadgetFlag = {
  highlightBits: 3, image: 4, fromBottom: 8, fromRight: 0x10, relativeWidth: 0x20, relativeHeight: 0x40, selected: 0x80,
  disabled: 0x100,
};
const Highlight = { complement: 0, box: 1, other: 2 };
const Activation = { tellsRelease: 1, tellsPress: 2, followsMouse: 8, toggles: 0x100, number: 0x800 };
const Kind = { bits: 7, button: 1, slider: 3, text: 4 };
const Slider = { across: 2, down: 4, borderless: 8, full: 0xffff, leastKnob: 4 };
const Key = { backspace: 8, enter: 13, space: 32 };
const NO_POSITION = 0xffff;

const kindOf = ({ GadgetType }: Gadget) => GadgetType & Kind.bits;
const gadgetsFrom = (system: System, first: number, count = -1) =>
  chain(system, Gadget, first, 'NextGadget').slice(0, signedWord(count) < 0 ? undefined : signedWord(count));

/** The size of what its RastPort draws in, and where the mouse is in that. */
const areaOf = (window: Window) =>
  window.Flags & WindowFlag.innerLayer
    ? { width: window.GZZWidth, height: window.GZZHeight, x: window.GZZMouseX, y: window.GZZMouseY }
    : { width: window.Width, height: window.Height, x: window.MouseX, y: window.MouseY };

function boxOf(window: Window, { Flags, LeftEdge, TopEdge, Width, Height }: Gadget): Box {
  const { width, height } = areaOf(window);
  return sized(
    LeftEdge + (Flags & GadgetFlag.fromRight && width - 1),
    TopEdge + (Flags & GadgetFlag.fromBottom && height - 1),
    Width + (Flags & GadgetFlag.relativeWidth && width),
    Height + (Flags & GadgetFlag.relativeHeight && height),
  );
}

const isUnderMouse = (window: Window, gadget: Gadget) =>
  holds(boxOf(window, gadget), areaOf(window).x, areaOf(window).y);

function sliderParts(system: System, window: Window, gadget: Gadget) {
  const info = PropInfo(system, gadget.SpecialInfo);
  const track = info.Flags & Slider.borderless ? boxOf(window, gadget) : inset(boxOf(window, gadget), 2, 2);
  const knobIn = (room: number, body: number, isFree: number) =>
    isFree ? Math.max(Slider.leastKnob, Math.round((room * body) / Slider.full)) : room;
  const width = knobIn(widthOf(track), info.HorizBody, info.Flags & Slider.across);
  const height = knobIn(heightOf(track), info.VertBody, info.Flags & Slider.down);
  return { info, track, width, height, freeX: widthOf(track) - width, freeY: heightOf(track) - height };
}

function drawSlider(system: System, window: Window, gadget: Gadget): void {
  const surface = surfaceOf(system, RastPort(system, window.RPort));
  const { info, track, width, height, freeX, freeY } = sliderParts(system, window, gadget);
  const box = boxOf(window, gadget);
  fill(system, surface, box, window.BlockPen);
  fill(system, surface, info.Flags & Slider.borderless ? box : inset(box, 1, 1), window.DetailPen);
  const x = track.left + Math.round((freeX * info.HorizPot) / Slider.full);
  const y = track.top + Math.round((freeY * info.VertPot) / Slider.full);
  fill(system, surface, sized(x, y, width, height), window.BlockPen);
}

/** The end of a text that is too long is shown, and an underscore while it takes keys. */
function drawLine(system: System, window: Window, gadget: Gadget): void {
  const port = RastPort(system, window.RPort);
  const font = fontOf(system, port);
  const box = boxOf(window, gadget);
  const cursor = Buffer.from(intuitionBase(system).ActiveGadget === gadget.address ? '_' : '');
  const text = Buffer.concat([bytesOfText(system, StringInfo(system, gadget.SpecialInfo).Buffer), cursor]);
  const shown = text.subarray(Math.max(0, text.length - Math.floor(widthOf(box) / (font.XSize || 1))));
  fill(system, surfaceOf(system, port), { ...box, bottom: box.top + font.YSize }, 0);
  const pens = { FgPen: 1, BgPen: 0, DrawMode: DrawMode.jam1 };
  write(
    system,
    surfaceOf(system, port),
    pens,
    { font, style: 0, spacing: 0 },
    shown,
    box.left,
    box.top + font.Baseline,
  );
}

function complement(system: System, window: Window, gadget: Gadget): void {
  const box = boxOf(window, gadget);
  const way = gadget.Flags & GadgetFlag.highlightBits;
  const parts =
    way === Highlight.complement ? [box] : way === Highlight.box ? without([inset(box, -4, -2)], [box]) : [];
  const ink = inkOf({ FgPen: 0, BgPen: 0, DrawMode: DrawMode.complement });
  for (const part of parts)
    paint(system, surfaceOf(system, RastPort(system, window.RPort)), { box: part, ink });
}

function draw(system: System, window: Window, gadget: Gadget): void {
  const port = RastPort(system, window.RPort);
  const { left, top } = boxOf(window, gadget);
  const { Flags } = gadget;
  const isSelected = kindOf(gadget) === Kind.button && Flags & GadgetFlag.selected;
  const hasOther = isSelected && (Flags & GadgetFlag.highlightBits) === Highlight.other;
  const look = (hasOther && gadget.SelectRender) || gadget.GadgetRender;
  if (kindOf(gadget) === Kind.slider) drawSlider(system, window, gadget);
  else (Flags & GadgetFlag.image ? drawImage : drawBorder)(system, port, look, left, top);
  if (kindOf(gadget) === Kind.text) drawLine(system, window, gadget);
  printText(system, port, gadget.GadgetText, left, top);
  if (isSelected) complement(system, window, gadget);
}

export function refreshGadgets(system: System, window: Window, first: number, count?: number): void {
  for (const gadget of gadgetsFrom(system, first, count)) draw(system, window, gadget);
}

function select(system: System, window: Window, gadget: Gadget, isSelected: boolean): void {
  if (isSelected === Boolean(gadget.Flags & GadgetFlag.selected)) return;
  gadget.Flags ^= GadgetFlag.selected;
  if (kindOf(gadget) !== Kind.button) return;
  if ((gadget.Flags & GadgetFlag.highlightBits) === Highlight.other) draw(system, window, gadget);
  else complement(system, window, gadget);
}

const activeGadget = (system: System) => Gadget(system, intuitionBase(system).ActiveGadget);
const toggles = ({ Activation: flags }: Gadget) => (flags & Activation.toggles) !== 0;

export function dropGadget(system: System, window: Window): void {
  const gadget = activeGadget(system);
  if (gadget.address === 0) return;
  intuitionBase(system).ActiveGadget = 0;
  if (!toggles(gadget)) select(system, window, gadget, false);
  if (kindOf(gadget) === Kind.text) drawLine(system, window, gadget);
}

function finish(system: System, window: Window, gadget: Gadget): void {
  dropGadget(system, window);
  if (gadget.Activation & Activation.tellsRelease)
    send(system, window, Idcmp.gadgetUp, { IAddress: gadget.address });
}

/** Says whether the window is to hear of the move. */
export function dragGadget(system: System, window: Window): boolean {
  const gadget = activeGadget(system);
  if (gadget.address === 0) return false;
  if (kindOf(gadget) === Kind.button && !toggles(gadget))
    select(system, window, gadget, isUnderMouse(window, gadget));
  if (kindOf(gadget) === Kind.slider) {
    const { info, track, width, height, freeX, freeY } = sliderParts(system, window, gadget);
    const potAt = (place: number, free: number) =>
      Math.round(Math.max(0, Math.min(place / free, 1)) * Slider.full);
    if (freeX > 0) info.HorizPot = potAt(areaOf(window).x - track.left - width / 2, freeX);
    if (freeY > 0) info.VertPot = potAt(areaOf(window).y - track.top - height / 2, freeY);
    drawSlider(system, window, gadget);
  }
  return (gadget.Activation & Activation.followsMouse) !== 0;
}

function activate(system: System, window: Window, gadget: Gadget): void {
  intuitionBase(system).ActiveGadget = gadget.address;
  select(system, window, gadget, !(toggles(gadget) && gadget.Flags & GadgetFlag.selected));
  if (kindOf(gadget) === Kind.text) drawLine(system, window, gadget);
}

/** This and the next two say whether a gadget has taken the event. */
export function pressGadget(system: System, window: Window): boolean {
  const gadget = gadgetsFrom(system, window.FirstGadget).find((each) => isUnderMouse(window, each));
  if (!gadget || gadget.Flags & GadgetFlag.disabled) return gadget !== undefined;
  activate(system, window, gadget);
  dragGadget(system, window);
  if (gadget.Activation & Activation.tellsPress)
    send(system, window, Idcmp.gadgetDown, { IAddress: gadget.address });
  return true;
}

export function releaseGadget(system: System, window: Window): boolean {
  const gadget = activeGadget(system);
  if (gadget.address === 0) return false;
  if (kindOf(gadget) === Kind.text) return true;
  if (kindOf(gadget) === Kind.slider || isUnderMouse(window, gadget)) finish(system, window, gadget);
  else dropGadget(system, window);
  return true;
}

export function typeInGadget(system: System, window: Window, characters: readonly number[]): boolean {
  const gadget = activeGadget(system);
  if (gadget.address === 0 || kindOf(gadget) !== Kind.text) return false;
  if (characters.length !== 1) return true;
  const [code] = characters;
  const info = StringInfo(system, gadget.SpecialInfo);
  const old = system.text(info.Buffer);
  const longer = code >= Key.space && old.length + 1 < info.MaxChars ? old + String.fromCharCode(code) : old;
  const text = code === Key.backspace ? old.slice(0, -1) : longer;
  system.setText(info.Buffer, text, text.length + 1);
  info.set({ NumChars: text.length, BufferPos: text.length });
  if (gadget.Activation & Activation.number) info.LongInt = parseInt(text) || 0;
  if (code === Key.enter) finish(system, window, gadget);
  else drawLine(system, window, gadget);
  return true;
}

function link(window: Window, gadgets: readonly Gadget[]): void {
  window.FirstGadget = gadgets.at(0)?.address ?? 0;
  gadgets.forEach((gadget, index) => gadget.set({ NextGadget: gadgets.at(index + 1)?.address ?? 0 }));
}

/** These two return the position in the window's list. */
function add(system: System, window: Window, added: readonly Gadget[], position: number): number {
  const present = gadgetsFrom(system, window.FirstGadget);
  const index = Math.min(position & 0xffff, present.length);
  link(window, present.toSpliced(index, 0, ...added));
  return index;
}

function take(system: System, window: Window, first: number, count: number): number {
  const present = gadgetsFrom(system, window.FirstGadget);
  const index = present.findIndex(({ address }) => address === first);
  if (index < 0) return NO_POSITION;
  const taken = present.splice(index, gadgetsFrom(system, first, count).length);
  const base = intuitionBase(system);
  if (taken.some(({ address }) => address === base.ActiveGadget)) base.ActiveGadget = 0;
  link(window, present);
  taken.at(-1)?.set({ NextGadget: 0 });
  return index;
}

const enabling =
  (isOn: boolean): LibraryCall =>
  (system, { a0 }) => {
    const gadget = Gadget(system, a0);
    gadget.Flags = withFlag(gadget.Flags, GadgetFlag.disabled, !isOn);
  };

const modifySlider: LibraryCall = (system, { a0, a1, d0, d1, d2, d3, d4 }) => {
  const gadget = Gadget(system, a0);
  PropInfo(system, gadget.SpecialInfo).set({
    Flags: d0,
    HorizPot: d1,
    VertPot: d2,
    HorizBody: d3,
    VertBody: d4,
  });
  if (a1) draw(system, Window(system, a1), gadget);
};

export const gadgets: Part = {
  calls: {
    AddGadget: (system, { a0, a1, d0 }) => add(system, Window(system, a0), [Gadget(system, a1)], d0),
    AddGList: (system, { a0, a1, d0, d1 }) =>
      add(system, Window(system, a0), gadgetsFrom(system, a1, d1), d0),
    RemoveGadget: (system, { a0, a1 }) => take(system, Window(system, a0), a1, 1),
    RemoveGList: (system, { a0, a1, d0 }) => take(system, Window(system, a0), a1, d0),
    RefreshGadgets: (system, { a0, a1 }) => refreshGadgets(system, Window(system, a1), a0),
    RefreshGList: (system, { a0, a1, d0 }) => refreshGadgets(system, Window(system, a1), a0, d0),
    OnGadget: enabling(true),
    OffGadget: enabling(false),
    ModifyProp: modifySlider,
    NewModifyProp: modifySlider,
    ActivateGadget(system, { a0, a1 }) {
      const gadget = Gadget(system, a0);
      if (kindOf(gadget) !== Kind.text || intuitionBase(system).ActiveWindow !== a1) return 0;
      dropGadget(system, Window(system, a1));
      activate(system, Window(system, a1), gadget);
      return 1;
    },
  },
};
