/** Stops the program. The message follows the name of the call. */
export class CallError extends Error {}

export const unsupported = (what = '') => new CallError(`${what}needs a Kickstart (use --rom)`);
