/** Which of the custom chips are those of the Enhanced Chip Set. No machine has that Denise without that Agnus. */
import { state } from '../core/declare.ts';

export const ecs = state('ecs', { agnus: false, denise: false });
