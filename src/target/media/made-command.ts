/** A program that is no file that a ROM could load, such as a source, gets one beside it that only the guest has. */
import { fileOf } from '../../formats/tree.ts';
import { GuestHost } from './guest-host.ts';

export interface MadeCommand {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function withCommand(host: GuestHost, drive = '', made?: MadeCommand): GuestHost {
  const place = host.places.get(drive);
  if (!made || !place) return host;
  const others = place.folder.list().filter(({ name }) => name !== made.name);
  const items = [{ ...fileOf(made.name, made.bytes), isUnlisted: true }, ...others];
  const folder = { ...place.folder, list: () => items };
  return new GuestHost(new Map(host.places).set(drive, { ...place, folder }), host.layers.start);
}
