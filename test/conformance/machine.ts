// Runs the chipset cases, and other people's ROMs and disks, against their known answers.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PNG } from 'pngjs';
import type { Case, Difference } from './machine/case.ts';
import { chipsetCases } from './machine/chipset-cases.ts';
import { realSoftware } from './machine/real-software.ts';

const USAGE = 'usage: npm run conformance -- SHARED_DIR [REAL_SOFTWARE_DIR] [--only PATTERN] [--out DIR]';

type Outcome = 'passed' | 'failed' | 'excused' | 'skipped';
type Tally = Record<Outcome, number>;
const emptyTally = (): Tally => ({ passed: 0, failed: 0, excused: 0, skipped: 0 });

function differencesOf(testCase: Case): Difference[] {
  try {
    return testCase.run();
  } catch (error) {
    return [{ detail: String(error), files: {} }];
  }
}

function saveEvidence(folder: string, name: string, { files }: Difference): void {
  mkdirSync(folder, { recursive: true });
  for (const [ending, content] of Object.entries(files)) {
    writeFileSync(
      join(folder, `${name}.${ending}`),
      content instanceof PNG ? PNG.sync.write(content) : content,
    );
  }
}

function judge(testCase: Case, out: string | undefined): Outcome {
  if (testCase.skip) {
    console.log(`skip ${testCase.name}: ${testCase.skip}`);
    return 'skipped';
  }
  const differences = differencesOf(testCase);
  for (const difference of differences) {
    const { detail, excuse } = difference;
    console.log(
      excuse ? `excused ${testCase.name}: ${detail} (${excuse})` : `FAIL ${testCase.name}: ${detail}`,
    );
    if (out) saveEvidence(out, testCase.name, difference);
  }
  if (differences.length === 0) return 'passed';
  return differences.every(({ excuse }) => excuse) ? 'excused' : 'failed';
}

function main(): number {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string', default: '' }, out: { type: 'string' } },
  });
  const [shared, clones, extra] = positionals;
  if (!shared || extra) throw new Error(USAGE);

  const wanted = new RegExp(values.only);
  const cases = [
    ...chipsetCases(join(shared, 'chipset-cases')),
    ...(clones ? realSoftware(join(shared, 'real-software'), clones) : []),
  ].filter(({ name, family }) => wanted.test(name) || wanted.test(family));
  if (cases.length === 0) throw new Error(`No case or family matches ${wanted}.`);

  const total = emptyTally();
  const families: Record<string, Tally> = {};
  for (const testCase of cases) {
    const outcome = judge(testCase, values.out);
    (families[testCase.family] ??= emptyTally())[outcome]++;
    total[outcome]++;
  }
  console.table(families);
  console.log(
    `${total.passed} passed, ${total.failed} failed, ${total.excused} excused, ${total.skipped} skipped`,
  );
  return total.failed > 0 ? 1 : 0;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
