/** Source is held a byte to a character, and so are messages about it. This makes either fit to print. */
export const readable = (text: string) =>
  Buffer.from(text, 'latin1')
    .toString()
    .replace(/(?!\t)\p{Cc}/gu, '?');

/** The reverse, for text from the host such as a path. */
export const asSource = (text: string) => Buffer.from(text).toString('latin1');
