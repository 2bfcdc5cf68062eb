import type { PNG } from 'pngjs';

export interface Difference {
  readonly detail: string;
  /** Why the known answer cannot be had. Such a case neither passes nor fails. */
  readonly excuse?: string;
  /** Evidence for `--out`, by the end of its file name. */
  readonly files: Record<string, PNG | Uint8Array>;
}

export interface Case {
  readonly name: string;
  readonly family: string;
  /** Why the case cannot run here. */
  readonly skip?: string;
  /** Empty when the machine gives the known answer. */
  run(): Difference[];
}
