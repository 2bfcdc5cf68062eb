/** Small programs around the body of one function, and both ways of running them. */
import { compile } from '../../src/build/compile.ts';
import { instantiate } from '../../src/core/instance.ts';
import { scratch } from '../target/guest.ts';

const DECLARE = new URL('../../src/core/declare.ts', import.meta.url).pathname;

const SURROUNDINGS = `
const s = state('s', { n: 1, flag: false });
const x = state('x', { n: 2 }), between = state('between', { n: 3 }), y = state('y', { n: 4 });
const points = state('points', [{ n: 5, m: 6 }, { n: 7, m: 8 }]);
const unlike = state('unlike', [{ n: 5, m: 6 }, { m: 7, n: 8 }]);
const bytes = state('bytes', Int8Array.of(1, -2, 3, -4));
const words = state('words', Uint16Array.of(1, 2, 65535, 4));
const longs = state('longs', Int32Array.of(0, -1, 2 ** 31 - 1, -(2 ** 31)));
const apart = [x, y], plain = [3, -9, 0, 27], flags = [true, false], halves = [0.5, 1.5], large = [1, 2 ** 31];
const table = Uint8Array.of(9, 8), floats = Float32Array.of(0.5, 1), row = { delay: 3, none: null, get late() { return s.n; } };
let counter = 0;
function bump(by) { s.n = (Math.imul(s.n, 31) + by) | 0; return s.n; }
function odd(value) { if (value & 1) throw row; return value >> 1; }
function far(value) { 'out of line'; s.flag = !s.flag; return value ^ s.n; }
const less = (p, q) => p < q;
const padded = (p, q = 7) => p ^ q;
const mixers = [(p) => { s.n ^= p; }, (p) => { s.n = ~p; }];
`;

export const EDGES = [0, 1, -1, 2, 3, 5, 9, 31, 32, -7, 255, 65535, 65536, 2 ** 30, 2 ** 31 - 1, -(2 ** 31)];

/** `more` is for the top of the module. It shares a line with the body. */
export async function attempt(body, more = '') {
  const text = `${SURROUNDINGS}${more} function f(a, b) { ${body} }`;
  // A type takes lines that the compiled JavaScript does not have.
  const head = `import { state } from ${JSON.stringify(DECLARE)};\ninterface Unused {\n  a: 1;\n}\n`;
  const file = scratch({ 'program.ts': `${head}${text}\nexport { f };` })('program.ts');
  const line = (head + text).split('\n').length;
  let built;
  try {
    built = await compile(file);
  } catch (error) {
    return { refusal: error.message, place: `program.ts:${line}` };
  }

  const { exports, cells } = instantiate(new WebAssembly.Module(built.binary), built.layout);
  const declared = [];
  const source = new Function('state', `${text}; return f;`)((_, data) => (declared.push(data), data));
  const numbersIn = (data) =>
    typeof data === 'object' ? Object.values(data).flatMap(numbersIn) : Number(data);
  const outcomes = (run, memory) =>
    EDGES.flatMap((a) =>
      EDGES.map((b) => `f(${a}, ${b}) gives ${resultOf(run, a, b)} and leaves ${memory()}`),
    );
  const places = [...cells().values()];
  return {
    compiled: outcomes(exports.f, () => places.flatMap((place) => [...place])),
    javaScript: outcomes(source, () => numbersIn(declared)),
  };
}

function resultOf(run, a, b) {
  try {
    return run(a, b);
  } catch (error) {
    return error instanceof Error ? error.message : 'a throw';
  }
}
