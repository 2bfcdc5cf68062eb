/** Loads a module graph for real, so that its tables are built by ordinary code, and lets the compiler look inside. */
import { parseExpressionAt, type ArrowFunctionExpression, type FunctionExpression } from 'acorn';
import { buildSync } from 'esbuild';
import { fileURLToPath } from 'node:url';
import type { Code } from '../core/codes.ts';
import type { Data } from '../core/declare.ts';

export interface ModuleGraph {
  readonly exports: Record<string, unknown>;
  readonly saved: ReadonlyMap<string, Data>;
  readonly drawn: ReadonlyMap<string, Data>;
  readonly unsaved: Data[];
  readonly codes: ReadonlyMap<string, Code>;
  /** The present value of a top-level name of any module. Bundling has made those names unique. */
  lookUp(name: string): unknown;
}

export function loadModules(entry: string): ModuleGraph {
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
    write: false,
  });
  let parts!: Omit<ModuleGraph, 'lookUp'>;
  const evaluate = new Function(
    'receive',
    `${outputFiles[0].text}; return function () { return eval(arguments[0]); };`,
  );
  const lookUp = evaluate((received: typeof parts) => (parts = received));
  return { ...parts, lookUp };
}

type FunctionNode = FunctionExpression | ArrowFunctionExpression;
const trees = new WeakMap<CallableFunction, FunctionNode>();

export function syntaxOf(source: CallableFunction): FunctionNode {
  const tree =
    trees.get(source) ?? (parseExpressionAt(source.toString(), 0, { ecmaVersion: 2023 }) as FunctionNode);
  trees.set(source, tree);
  return tree;
}
