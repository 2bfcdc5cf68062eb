/** Top to bottom. A folder of src may import from its own row and from the rows below it. */
const layers = [
  ['cli', 'build'],
  ['clients'],
  ['controller'],
  ['commands'],
  ['questions'],
  ['target'],
  ['host'],
  ['os'],
  ['asm'],
  ['formats'],
  ['machine'],
  ['chipset'],
  ['video'],
  ['signals'],
  ['cpu'],
  ['core', 'base'],
];

const inFolders = (folders) => ({ path: `^src/(${folders.join('|')})/` });

export default {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: {}, to: { circular: true } },
    ...layers.slice(1).map((row, index) => ({
      name: `nothing-above-${row.join('-')}`,
      severity: 'error',
      from: inFolders(row),
      to: inFolders(layers.slice(0, index + 1).flat()),
    })),
  ],
  // Imports of types count too.
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
