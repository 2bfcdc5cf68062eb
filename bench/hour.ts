// How long questions take once the past is an emulated hour long.
import { check, converse, type Conversation } from './conversation.ts';
import type { Guest } from './guests.ts';
import { rounded } from './measure.ts';
import type { Row } from './table.ts';

const FRAMES_AN_HOUR = 180_000;
/** The code that runs in these frames is asked about. The last two are the moments from which questions are asked. */
const STOPS = [100, 1000, 10_000, FRAMES_AN_HOUR / 2, FRAMES_AN_HOUR];
/** Spread over chip RAM, so that some are never touched, some only at the start, and some all the time. */
const WORDS = [0x000d6, 0x12b4e, 0x2468a, 0x35f02, 0x47c34, 0x590f8, 0x6a5bc, 0x7be70];
const PIXELS = ['5,5', '100,60', '160,100'];

const NEVER_IN_MEMORY = `[${WORDS[0]}].w == $1234`;
/** No part of the past can be passed over for a register. The search is ended after so many frames. */
const REPLAYED_FRAMES = 18_000;
const LONG_AGO = `d0 == $12345678 || frame < ${FRAMES_AN_HOUR - REPLAYED_FRAMES}`;
/** A register is often a counter, which is worked on in every frame. */
export const WHYS = [...PIXELS, 'd0', 'd2'];

export const STOPPED = /point \d+( \(|.*, frame \d+)|start of the history/;
export const EXPLAINED = /comes from|why more/;
export const FOUND_STEP = 'found in frame';

interface Stop {
  readonly pc: number;
  readonly cycle: number;
}

/** Each kind has its commands, and what their answers must match. */
function questions(code: readonly (number | string)[]): [kind: string, commands: string[], proof: RegExp][] {
  const backTo = (stop: string) => (place: number | string) => `${stop} ${place}; rcontinue`;
  return [
    ['rstep', ['rstep'], /stopped/],
    [
      'who',
      [...WORDS.map((word) => `who ${word} 2`), ...PIXELS.map((pixel) => `who ${pixel}`)],
      /change|Pixel/,
    ],
    ['reads', code.map((address) => `reads ${address}`), /touched/],
    ['break', code.map(backTo('break')), STOPPED],
    ['break if', code.map((address) => backTo('break')(`${address} if ${NEVER_IN_MEMORY}`)), STOPPED],
    ['watch', WORDS.map(backTo('watch')), STOPPED],
    ['rwatch', WORDS.map(backTo('rwatch')), STOPPED],
  ];
}

async function valueOf(halfbrite: Conversation, expression: string): Promise<number> {
  return Number(/(\d+)\n/.exec(await halfbrite.perform(`print ${expression}`))?.[1]);
}

/** With a clock, going forwards again would have to run all the way. */
async function deleteClocks(halfbrite: Conversation): Promise<void> {
  for (const [, name] of (await halfbrite.perform('hooks')).matchAll(/^clock (\w+)/gm))
    await halfbrite.perform(`clock delete ${name}`);
}

/** The slowest of each kind, in seconds, from the last two stops. */
async function timeQuestions(halfbrite: Conversation, stops: readonly Stop[], earlyRoutine?: string) {
  const slowest: Record<string, number> = {};
  for (const { cycle } of stops.slice(-2).reverse()) {
    const code = stops.filter((stop) => stop.cycle <= cycle).map(({ pc }) => pc);
    for (const [kind, commands, proof] of questions(earlyRoutine ? [earlyRoutine, ...code] : code)) {
      for (const command of commands) {
        await halfbrite.perform(`seek ${cycle}`);
        const cost = await halfbrite.costOf(command, proof);
        if (proof === STOPPED) await halfbrite.perform('delete');
        slowest[kind] = Math.max(slowest[kind] ?? 0, cost.wallSeconds);
      }
    }
  }
  return slowest;
}

/** A long search shows its steps as it finds them, and a short one all at once. */
async function timeWhy(halfbrite: Conversation, subject: string) {
  const shownAt = [performance.now()];
  const hear = (chunk: string) => chunk.includes(FOUND_STEP) && shownAt.push(performance.now());
  check(await halfbrite.perform(`why ${subject}`, hear), EXPLAINED);
  const wallSeconds = (performance.now() - shownAt[0]) / 1000;
  const waits = shownAt.slice(1).map((time, index) => (time - shownAt[index]) / 1000);
  return { first: waits.at(0) ?? wallSeconds, next: Math.max(0, ...waits.slice(1)), all: wallSeconds };
}

async function talk(halfbrite: Conversation, earlyRoutine?: string): Promise<Row> {
  halfbrite.allowsNotices = true;
  const stops: Stop[] = [];
  const run = await halfbrite.cost(async () => {
    for (const frame of STOPS) {
      await halfbrite.costOf(`frame ${frame}-frame`, new RegExp(`frame ${frame}:`));
      stops.push({ pc: await valueOf(halfbrite, 'pc'), cycle: await valueOf(halfbrite, 'cycle') });
    }
  });
  await deleteClocks(halfbrite);
  const slowest = await timeQuestions(halfbrite, stops, earlyRoutine);
  const end = stops[stops.length - 1];
  await halfbrite.perform(`seek ${end.cycle}`);
  const whys = [];
  for (const subject of WHYS) whys.push(await timeWhy(halfbrite, subject));
  const whole = await halfbrite.costOf(`break ${end.pc} if ${LONG_AGO}; rcontinue`, STOPPED);
  const inMs = (seconds: number[]) => rounded(1000 * Math.max(...seconds));
  return {
    'The run, s': rounded(run.wallSeconds),
    ...Object.fromEntries(
      Object.entries(slowest).map(([kind, seconds]) => [`\`${kind}\`, ms`, inMs([seconds])]),
    ),
    '`why`, first step, ms': inMs(whys.map(({ first }) => first)),
    'A next step': inMs(whys.map(({ next }) => next)),
    All: inMs(whys.map(({ all }) => all)),
    'Six minutes replayed, s': rounded(whole.wallSeconds, 1),
    'On cores': rounded(whole.cpuSeconds / whole.wallSeconds, 1),
    'Peak MiB': rounded(whole.peakMiB),
  };
}

export function anHour({ machine, earlyRoutine }: Guest & { earlyRoutine?: string }): Promise<Row> {
  const args = ['run', ...machine, '--max-frames', `${10 * FRAMES_AN_HOUR}`, '--script', '-'];
  return converse(args, (halfbrite) => talk(halfbrite, earlyRoutine), { asTerminal: true });
}
