import { hex } from '../../../base/numbers.ts';
import { copperList, copperText } from '../../../questions/views/copper.ts';
import type { Target } from '../../../target/target.ts';
import type { Activity } from '../activity.ts';
import { button, span } from '../text.ts';
import { breakpointMarks, breakpointToggle } from './code.ts';
import { ListPane, type Row } from './list.ts';
import type { Content } from './pane.ts';

const MOST_INSTRUCTIONS = 2000;

/** The list from COP1LC and, while the machine stands, where in it the copper is. */
export class CopperPane extends ListPane {
  readonly hints = [['Enter', 'break', 'ENTER']] as const;

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
  ) {
    super();
  }

  protected override draw(focused: boolean): Content {
    const note = this.activity.running ? undefined : this.target.machine.chips.copper.activity;
    return { ...super.draw(focused), note };
  }

  protected rows(): Row[] {
    const { target } = this;
    return copperList(target, undefined, MOST_INSTRUCTIONS).map(({ address, words, isCurrent }) => {
      const present = target.breakpoints.all.filter(
        ({ trigger }) => trigger?.fields.kind === 'copper' && trigger.fields.address === address,
      );
      const toggle = breakpointToggle(present, `copper ${hex(address)}`);
      const state = present.some(({ enabled }) => enabled) ? 'enabled' : 'disabled';
      const mark = breakpointMarks[present.length > 0 ? state : 'none'];
      const here = isCurrent && !this.activity.running;
      return {
        isCurrent: here,
        commands: { ENTER: toggle },
        // Made only for the few rows that show.
        get line() {
          const [instruction, remark] = copperText(words[0], words[1]).split(/(?= {2};)/);
          return [
            button(mark, 'error', { command: toggle }),
            span(`${here ? '►' : ' '}${hex(address)} `, here ? 'current' : 'faint'),
            span(instruction, here ? 'strong' : 'plain'),
            span(remark ?? '', 'faint'),
          ];
        },
      };
    });
  }
}
