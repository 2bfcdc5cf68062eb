/** Takes that package's place in the bundle. yargs measures only our help, which is ASCII, and Unicode's tables are slow to load. */
export default (text: string): number => text.length;
