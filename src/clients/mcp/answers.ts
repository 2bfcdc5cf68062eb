/** What passes between the MCP server and its service. */

export const MOST_SECONDS = 600;
export const USUAL_SECONDS = 20;

export interface CommandsAnswer {
  readonly text: string;
  /** What `halfbrite run --json` would print, for each command. */
  readonly results: readonly object[];
  readonly hasFailed: boolean;
}

export interface FrameAnswer {
  readonly png: Uint8Array;
  readonly text: string;
}
