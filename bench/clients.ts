// The same questions about a long past, as each client's user waits for them.
import { check, converse, type Conversation } from './conversation.ts';
import { EXPLAINED, FOUND_STEP, STOPPED, WHYS } from './hour.ts';
import { cpuMsOf, rounded } from './measure.ts';
import { withAttach, withEditor, withScreen } from './protocols.ts';
import type { Row } from './table.ts';
import type { Remote } from './terminal/remote.ts';

interface Client {
  /** Of the process that has the machine. */
  readonly pid: number;
  /** Returns what the commands have shown. `hear` is given some of that meanwhile. */
  ask(commands: string, hear: (text: string) => void): Promise<string>;
}

const CITY = ['--sample', 'city'];
/** The screen would keep the Amiga's pace. */
const CITY_AT_REST = [...CITY, '-x', 'speed warp; step'];
const UNLIMITED = ['--max-frames', '10000000'];
/** No single command keeps the screen waiting for long. */
const FRAMES_A_GO = 10_000;

const QUESTIONS: [kind: string, commands: string, proof: RegExp][] = [
  ['rstep', 'rstep', /stopped/],
  ['who', 'who 20,190', /Pixel|change/],
  ['reads', 'reads pc', /touched/],
  ['watch', 'watch $3a7c2; rcontinue; delete', STOPPED],
];

const piped = (conversation: Conversation, pid = conversation.pid): Client => ({
  pid,
  ask: (commands, hear) => conversation.perform(commands, hear),
});

/** The commands are over when a number that only they print is on the screen. */
function typedOn(screen: Remote): Client {
  let last = 987_654_000;
  screen.type(':');
  return {
    pid: screen.pid,
    async ask(commands, hear) {
      const before = `= ${last}`;
      const whatIsNew = (text: string) => text.slice(text.indexOf(before) + 1);
      screen.type(`${commands}; print ${last++}+1\r`);
      await screen.until((text) => {
        hear(whatIsNew(text));
        return text.includes(`= ${last}`);
      });
      return whatIsNew(screen.text);
    },
  };
}

async function time({ pid, ask }: Client, commands: string, proof: RegExp) {
  const [start, cpuAtStart] = [performance.now(), cpuMsOf(pid)];
  let firstStep: number | undefined;
  const hear = (text: string) => text.includes(FOUND_STEP) && (firstStep ??= performance.now() - start);
  check(await ask(commands, hear), proof);
  const ms = performance.now() - start;
  return { ms, firstStep: firstStep ?? ms, cores: (cpuMsOf(pid) - cpuAtStart) / ms };
}

async function question(client: Client, frames: number): Promise<Row> {
  for (let left = frames; left > 0; left -= FRAMES_A_GO)
    await time(client, `frame ${Math.min(left, FRAMES_A_GO)}`, /stopped/);
  const whys = [];
  for (const subject of WHYS) whys.push(await time(client, `why ${subject}`, EXPLAINED));
  const [why] = whys.toSorted((a, b) => b.ms - a.ms);
  const row: Row = {};
  for (const [kind, commands, proof] of QUESTIONS)
    row[`\`${kind}\``] = rounded((await time(client, commands, proof)).ms);
  return {
    ...row,
    '`why`, first step': rounded(Math.max(...whys.map(({ firstStep }) => firstStep))),
    All: rounded(why.ms),
    'On cores': rounded(why.cores, 1),
  };
}

const AS_TERMINAL = { asTerminal: true };

export const clients: { name: string; time(frames: number): Promise<Row> }[] = [
  {
    name: '`run`',
    time: (frames) =>
      converse(
        ['run', ...CITY, ...UNLIMITED, '--script', '-'],
        (run) => question(piped(run), frames),
        AS_TERMINAL,
      ),
  },
  {
    name: 'The screen',
    time: (frames) => withScreen(CITY_AT_REST, (screen) => question(typedOn(screen), frames)),
  },
  {
    name: '`attach`',
    time: (frames) =>
      withAttach(CITY_AT_REST, (attach, screen) => question(piped(attach, screen.pid), frames), AS_TERMINAL),
  },
  {
    name: 'DAP',
    time: (frames) =>
      withEditor({ sample: 'city' }, (editor, { pid }) =>
        question({ pid, ask: (commands, hear) => editor.evaluate(commands, hear) }, frames),
      ),
  },
];
