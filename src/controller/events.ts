import type { Outcome } from '../commands/language/report.ts';

/** What every client is told. The outcomes of a client's own commands go to it alone. */
export type MachineEvent =
  /** Another client's command has stopped the machine. */
  | { readonly kind: 'stopped'; readonly outcome: Outcome }
  /** A turn of work is over. It has got to `frame` on its way to `lastFrame`, which is earlier for a search of the past. */
  | { readonly kind: 'frame'; readonly frame: number; readonly lastFrame: number }
  /** The guest has printed through dos.library, or sent to its serial port. */
  | { readonly kind: 'output' | 'serial'; readonly bytes: Uint8Array }
  /** What `log` breakpoints have said, and what the user should know that no command has reported. */
  | { readonly kind: 'log' | 'news'; readonly lines: readonly string[] }
  /** Left and right by turns. Sound is made only while some client wants it. */
  | { readonly kind: 'sound'; readonly samples: Int16Array }
  /** The controller has another target, and all work on the old one has ended. */
  | { readonly kind: 'reloaded' }
  /** All work has ended, and the session is about to be kept. What is a client's own should go now. */
  | { readonly kind: 'ending' };
