import { createHash } from 'node:crypto';

const hashOf = (bytes) => createHash('sha1').update(bytes).digest('hex');

/** Equal for two sessions only if their machines and their pictures are. */
export const look = (target) => [
  target.machine.cycle,
  hashOf(target.machine.snapshot()),
  hashOf(target.picture('full').colours),
];
