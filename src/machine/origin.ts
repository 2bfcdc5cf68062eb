/** Where the host has taken some bytes from that it puts in memory. A path is one of the guest's. */
export type Origin =
  | { readonly kind: 'disk'; readonly drive: number; readonly offset: number }
  | { readonly kind: 'file'; readonly path: readonly string[]; readonly offset: number }
  | { readonly kind: 'hunk'; readonly path: readonly string[]; readonly hunk: number };
