/** The framing of gdb's remote protocol. Text here is Latin-1, so that a character is a byte. */

export const MAX_PACKET = 0x4000;

export type Received =
  { kind: 'packet'; text: string } | { kind: 'damaged' | 'again' | 'interrupt' | 'foreign' };

export const toHex = (bytes: Uint8Array | string) => Buffer.from(bytes).toString('hex');
export const fromHex = (digits: string) => Buffer.from(digits, 'hex');

const checksum = (body: string) =>
  toHex(Uint8Array.of(Buffer.from(body, 'latin1').reduce((sum, byte) => sum + byte, 0)));
const flipped = (character: string) => String.fromCharCode(character.charCodeAt(0) ^ 0x20);

export function frame(text: string): string {
  const body = text.replace(/[$#}*]/g, (character) => `}${flipped(character)}`);
  return `$${body}#${checksum(body)}`;
}

const signs: Partial<Record<string, Received>> = { '-': { kind: 'again' }, '\x03': { kind: 'interrupt' } };

export class PacketReader {
  private pending = '';

  /** What is `foreign` does not come from gdb: a web page can make a browser send requests to a local port. */
  *read(chunk: string): Generator<Received, void> {
    this.pending += chunk;
    for (let match; (match = /^(?:\$([^#]*)#(..)|[^$])/s.exec(this.pending));) {
      const [whole, body, sum] = match;
      this.pending = this.pending.slice(whole.length);
      if (body === undefined) {
        if (!/[+\r\n]/.test(whole)) yield signs[whole] ?? { kind: 'foreign' };
      } else if (sum.toLowerCase() !== checksum(body)) yield { kind: 'damaged' };
      else yield { kind: 'packet', text: body.replace(/\}(.)/gs, (_, character) => flipped(character)) };
    }
    if (this.pending.length > 2 * MAX_PACKET) yield { kind: 'foreign' };
  }
}
