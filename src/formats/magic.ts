/** Whether a file begins with these characters, by which its kind is known. */
export const startsWith = (bytes: Uint8Array, magic: string) =>
  String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;
