import type { Hunt } from './memory-search.ts';

/** What one question leaves for the next. */
export interface Findings {
  hunt?: Hunt;
}
