/** The fields being drawn and drawn. A row keeps one cell for each lores pixel, unless something hires shows in it. */
import { canvas, several, state } from '../core/declare.ts';
import { FIELDS, ROW_STRIDE, ROWS } from '../signals/geometry.ts';

export const fields = canvas(
  'raster.fields',
  several(FIELDS, () => ({
    /** False if its pixels were skipped. */
    drawn: true,
    interlaced: false,
    long: false,
    /** The bounds of all that was inside the display window. */
    left: 0,
    right: 0,
    top: 0,
    bottom: 0,
    /** The row after the last that was drawn. */
    end: 0,
  })),
);
export const raster = canvas('raster', {
  field: 0,
  rowStart: 0,
  /** Whether the next field is to be drawn, and whether this one is. */
  wanted: true,
  drawing: true,
  /** A row that is not drawn still needs its plane bits if collisions depend on them. */
  needsPlanes: true,
});

export const colours = canvas('raster.colours', new Uint16Array(FIELDS * ROWS * ROW_STRIDE));
export const colourRegisters = canvas('raster.colourRegisters', new Uint8Array(FIELDS * ROWS * ROW_STRIDE));
export const hiresRows = canvas('raster.hiresRows', new Uint8Array(FIELDS * ROWS));

export const row = state('raster.row', {
  line: 0,
  visible: false,
  inWindow: false,
  /** From a position to its cell: 1 in a lores row, 0 in a hires one. */
  shift: 1,
  /** Where drawing has got to. It is 0 until the row's end, unless collisions were read on the way. */
  drawnTo: 0,
});
