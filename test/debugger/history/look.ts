import { createHash } from 'node:crypto';

const hashOf = (bytes) => createHash('sha1').update(bytes).digest('hex');

/** Equal for two sessions only if their machines and their pictures are. */
export const look = (session) => [
  session.machine.cycle,
  hashOf(session.machine.snapshot()),
  hashOf(session.picture('full').colours),
];
