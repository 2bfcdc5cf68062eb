import { hex, hexDigits } from '../../../base/numbers.ts';
import { ADDRESS_MASK } from '../../../machine/regions.ts';
import { describeVector } from '../../../target/stops/vectors.ts';
import type { Target } from '../../../target/target.ts';
import { span } from '../text.ts';
import { ListPane, type Row } from './list.ts';

const LONGS = 64;

/** The calls that led here, innermost first, and below them what the stack holds. */
export class StackPane extends ListPane {
  readonly hints = [['Enter', 'show', 'ENTER']] as const;

  constructor(private readonly target: Target) {
    super();
  }

  protected rows(): Row[] {
    return [...this.calls(), ...this.contents()];
  }

  private calls(): Row[] {
    const { machine, names, pc } = this.target;
    const { calls } = machine.probes;
    return [pc, ...calls.map(({ site }) => site)].map((place, depth) => {
      const vector = calls.at(depth)?.vector;
      const line = [
        span(`#${depth} `, 'faint'),
        span(names.symbol(place) ?? hex(place), depth === 0 ? 'strong' : 'plain'),
        span(vector ? `  ${describeVector(vector)}` : '', 'faint'),
      ];
      return { line, commands: { ENTER: `disasm ${hex(place)}` } };
    });
  }

  /** In longs, with a word where one keeps the next return address in step. */
  private contents(): Row[] {
    const { machine, names } = this.target;
    const top = machine.register('a7') & ADDRESS_MASK;
    const returns = machine.probes.calls.map(({ level }) => level - 4);
    let offset = 0;
    return Array.from({ length: LONGS }, () => {
      const size = returns.includes(top + offset + 2) ? 2 : 4;
      const value = machine.peek(top + offset, size);
      const isAddress = size === 4 && value > 0 && value <= ADDRESS_MASK;
      const line = [
        span(`a7+${offset}`.padEnd(7), 'faint'),
        span(hexDigits(value, 2 * size)),
        span(` ${(isAddress && names.symbol(value)) || ''}`, 'name'),
      ];
      offset += size;
      return { line, commands: { ENTER: `follow ${hex(value & ADDRESS_MASK)}` } };
    });
  }
}
