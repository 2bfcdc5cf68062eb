import { hex } from '../../cpu/numbers.ts';
import type { Rect } from '../../debugger/geometry.ts';
import type { Session } from '../../debugger/session.ts';
import { copperList, copperText } from '../../debugger/views/copper.ts';
import type { Driver } from '../driver.ts';
import { button, span } from '../text.ts';
import { breakpointMarks } from './disassembly.ts';
import { ListPane, type Row } from './list.ts';
import type { Content } from './pane.ts';

const MOST_INSTRUCTIONS = 2000;

/** The list from COP1LC and, while the machine stands, where in it the copper is. */
export class CopperPane extends ListPane {
  readonly hints = [['Enter', 'break', 'ENTER']] as const;

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
  ) {
    super();
  }

  override render(area: Rect, focused: boolean): Content {
    const note = this.driver.running ? undefined : this.session.machine.chips.copper.activity;
    return { ...super.render(area, focused), note };
  }

  protected rows(): Row[] {
    const { session } = this;
    return copperList(session, undefined, MOST_INSTRUCTIONS).map(({ address, words, isCurrent }) => {
      const breakpoint = session.breakpoints.all.find(
        ({ trigger }) => trigger?.fields.kind === 'copper' && trigger.fields.address === address,
      );
      const toggle = breakpoint ? `delete ${breakpoint.number}` : `break copper ${hex(address)}`;
      const mark = breakpointMarks[breakpoint ? (breakpoint.enabled ? 'enabled' : 'disabled') : 'none'];
      const here = isCurrent && !this.driver.running;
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
