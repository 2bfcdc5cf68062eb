/** Cases that need hardware which is not emulated yet. They are reported as skipped, never as passed. */
export const notEmulated: readonly { cases: RegExp; reason: string }[] = [
  { cases: /^disk-/, reason: 'needs a floppy drive' },
];
