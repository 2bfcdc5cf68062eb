/** Holds the disassembler against m68k objdump, and the assembler against GNU as. */
import { checkAssembler } from './binutils/as.ts';
import { checkDisassembler } from './binutils/objdump.ts';

const SHOWN_FAILURES = 20;

for (const check of [checkDisassembler, checkAssembler]) {
  const { title, same, deliberate, failures } = check();
  console.log(`${title}: ${same} the same, ${failures.length} different`);
  for (const [reason, count] of deliberate) console.log(`  ${count} differ on purpose: ${reason}`);
  for (const failure of failures.slice(0, SHOWN_FAILURES)) console.log(`  FAIL ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}
