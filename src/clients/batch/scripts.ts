/** The commands that a command line gives, and taking them in turn. */
import type { Finish } from '../../commands/language/report.ts';
import { streamLines } from '../../formats/lines.ts';
import { STANDARD_INPUT } from '../../host/files.ts';

export interface Script {
  readonly lines: readonly string[];
  /** For the messages of mistakes. */
  readonly file?: string;
  readonly firstLine?: number;
}

/** Standard input is read as it comes. */
export type ScriptSource = Script | typeof STANDARD_INPUT;

/** Goes up to the first that does not get to its end. Each line of standard input is answered before the next is read. */
export async function performInTurn(
  sources: readonly ScriptSource[],
  perform: (script: Script) => Promise<Finish>,
): Promise<Finish> {
  for (const source of sources) {
    for await (const script of source === STANDARD_INPUT ? linesOfInput() : [source]) {
      const finish = await perform(script);
      if (finish !== 'done') return finish;
    }
  }
  return 'done';
}

async function* linesOfInput(): AsyncGenerator<Script> {
  let number = 0;
  for await (const line of streamLines(process.stdin, STANDARD_INPUT))
    yield { lines: [line], file: STANDARD_INPUT, firstLine: ++number };
}
