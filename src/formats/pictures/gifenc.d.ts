/** The part of gifenc that is used. Its main file hides its named exports from Node. */
declare module 'gifenc/dist/gifenc.esm.js' {
  type Palette = number[][];
  interface Encoder {
    writeHeader(): void;
    writeFrame(
      indexes: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; first: boolean; delay: number; dispose: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  }
  export function GIFEncoder(options: { auto: false }): Encoder;
  export function quantize(rgba: Uint8Array, colours: number): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
}
