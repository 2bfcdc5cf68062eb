const nibble = (byte: number) => Math.round((byte & 255) / 17);

/** 0xRRGGBB to the nearest of the Amiga's colours, as $RGB. */
export const toRgb12 = (rgb: number) => (nibble(rgb >> 16) << 8) | (nibble(rgb >> 8) << 4) | nibble(rgb);
