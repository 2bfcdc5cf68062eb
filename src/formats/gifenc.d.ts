/** The part of gifenc that is used. Node finds no named exports in it. */
declare module 'gifenc' {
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
  const gifenc: {
    GIFEncoder(options: { auto: false }): Encoder;
    quantize(rgba: Uint8Array, colours: number): Palette;
    applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  };
  export default gifenc;
}
