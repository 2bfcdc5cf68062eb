/** Loads a module graph for real, so that its tables are built by ordinary code, and lets the compiler look inside. */
import { getLineInfo, parse, type Function as FunctionNode, type Node, type Program } from 'acorn';
import { buildSync } from 'esbuild';
import { SourceMap, type SourceMapping } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Code } from '../core/codes.ts';
import type { Data } from '../core/declare.ts';
import { refuse } from './refusal.ts';

interface Contents {
  readonly exports: Record<string, unknown>;
  readonly saved: ReadonlyMap<string, Data>;
  readonly drawn: ReadonlyMap<string, Data>;
  readonly unsaved: Data[];
  readonly codes: ReadonlyMap<string, Code>;
}

export interface ModuleGraph extends Contents {
  /** The value of a top-level name of any module. Bundling has made those unique, and no inner name hides one. */
  lookUp(name: string): unknown;
  declarationOf(name: string): Node | undefined;
  syntaxOf(source: CallableFunction): FunctionNode;
  /** As `file:line`, in the TypeScript. */
  placeOf(node: Node): string;
}

const GLOBALS = ['Math', 'Number', 'NaN', 'Infinity', 'undefined'];

function bundled(entry: string): { text: string; map: string } {
  const declarations = fileURLToPath(new URL('../core/declare.ts', import.meta.url));
  const { outputFiles } = buildSync({
    stdin: {
      resolveDir: '.',
      contents: `
        import * as exports from ${JSON.stringify(entry)};
        import { codes, saved, drawn, unsaved } from ${JSON.stringify(declarations)};
        receive({ exports, codes, saved, drawn, unsaved });`,
    },
    bundle: true,
    format: 'esm',
    sourcemap: 'external',
    sourcesContent: false,
    outfile: 'modules.js',
    write: false,
    logLevel: 'error',
  });
  const [map, script] = outputFiles;
  return { text: script.text, map: map.text };
}

function* nodesIn(tree: object): Generator<Node> {
  if ('type' in tree) yield tree as Node;
  for (const child of Object.values(tree)) if (child && typeof child === 'object') yield* nodesIn(child);
}

function topLevelNames({ body }: Program): Map<string, Node> {
  const patterns = body.flatMap((node) => {
    if (node.type === 'VariableDeclaration') return node.declarations.map(({ id }) => id);
    return node.type === 'FunctionDeclaration' ? [node.id] : [];
  });
  const nodes = patterns.flatMap((pattern) => [...nodesIn(pattern)]);
  return new Map(nodes.flatMap((node) => ('name' in node ? [[node.name as string, node]] : [])));
}

/** Numbers each function in a comment, by which its `toString` leads back to its syntax. */
function numbered(text: string, functions: FunctionNode[]): string {
  const marks = functions.map(({ body }, number) => ({ offset: body.start, number }));
  marks.sort((a, b) => a.offset - b.offset);
  const pieces = marks.map(
    ({ offset, number }, index) => `/*function ${number}*/${text.slice(offset, marks[index + 1]?.offset)}`,
  );
  return text.slice(0, marks[0].offset) + pieces.join('');
}

function remembered<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, find(key))).get(key) as Value;
}

export function loadModules(entry: string): ModuleGraph {
  const { text, map } = bundled(entry);
  const program = parse(text, { ecmaVersion: 'latest' });
  const names = topLevelNames(program);
  // Outer ones come first.
  const functions = [...nodesIn(program)].filter((node) => 'params' in node) as FunctionNode[];

  let contents!: Contents;
  const run = new Function(
    'receive',
    `'use strict'; ${numbered(text, functions)}; return function () { return eval(arguments[0]); };`,
  );
  const evaluate = run((received: Contents) => (contents = received));

  function lookUp(name: string): unknown {
    if (names.has(name) || GLOBALS.includes(name)) return evaluate(name);
    return refuse(`${name} is neither a local nor a name at the top of a module`);
  }

  function syntaxOf(source: CallableFunction): FunctionNode {
    const numbers = [...source.toString().matchAll(/\/\*function (\d+)\*\//g)].map((mark) => Number(mark[1]));
    return functions[Math.min(...numbers)] ?? refuse(`The built-in ${source.name} cannot be compiled`);
  }

  function placeOf(node: Node): string {
    const { line, column } = getLineInfo(text, node.start);
    const origin = new SourceMap(JSON.parse(map)).findEntry(line - 1, column) as SourceMapping;
    return `${origin.originalSource}:${origin.originalLine + 1}`;
  }

  return {
    ...contents,
    lookUp: remembered(lookUp),
    declarationOf: (name) => names.get(name),
    syntaxOf: remembered(syntaxOf),
    placeOf,
  };
}
