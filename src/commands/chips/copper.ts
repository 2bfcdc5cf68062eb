/** The `copper` view. */
import { hex, hexDigits } from '../../base/numbers.ts';
import { copperList, copperText, currentAddress } from '../../questions/views/copper.ts';
import type { Target } from '../../target/target.ts';
import type { Report } from '../language/report.ts';

export function copperView(target: Target, start: number | undefined, count: number): Report {
  const { names, machine } = target;
  const { pc, lists, activity } = machine.chips.copper;
  const entries = copperList(target, start, count + 1);
  const next = entries.splice(count).at(0);
  const repeat = next && `copper ${next.address} ${count}`;
  const instructions = entries.map(({ address, words }) => ({
    address,
    words,
    text: copperText(words[0], words[1]),
  }));
  const rows = instructions.flatMap(({ address, words, text }, index) => {
    const label = names.labelAt(address);
    const mark = entries[index].isCurrent ? '>' : ' ';
    const row = `${mark} ${hex(address)}  ${words.map((word) => hexDigits(word, 4)).join(' ')}  ${text}`;
    return label ? [`${label.name}:`, row] : [row];
  });
  const [one, two] = lists.map((list) => names.describe(list));
  return {
    data: { pc, lists, activity, instructions },
    lines: [
      `${activity} at ${names.describe(currentAddress(target))}; COP1LC ${one}, COP2LC ${two}`,
      ...rows,
      ...(repeat ? ['...'] : []),
    ],
    repeat,
  };
}
