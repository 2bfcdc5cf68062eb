/** WHDLoad's options, as they are written on its command line. */
import { attempt, quote, UserError } from '../../../base/errors.ts';

export interface SlaveOptions {
  readonly custom: string;
  /** CUSTOM1 to CUSTOM5. */
  readonly customs: readonly number[];
  readonly buttonWait: boolean;
  /** In place of the slave's own. */
  readonly dataFolders?: string;
  readonly quitKey?: number;
  readonly debugKey?: number;
  readonly ntsc?: boolean;
}

const CUSTOMS = ['CUSTOM1', 'CUSTOM2', 'CUSTOM3', 'CUSTOM4', 'CUSTOM5'];

/** In both lists, an option that takes a value ends with `=`. */
const HEEDED = [
  ...CUSTOMS.map((name) => `${name}=`),
  ...'CUSTOM= DATA= QUITKEY= DEBUGKEY= BUTTONWAIT NTSC PAL'.split(' '),
];
/** These are about the Amiga around the game. */
const IGNORED =
  `BRANCHCACHE CACHE CHIPNOCACHE CONFIGDELAY= COREDUMP COREDUMPPATH= DCACHE EXECUTECLEANUP= EXECUTESTARTUP=
  EXPCHIP EXPERT EXPLOCAL FILELOG= FREEZEKEY= FULLCHIP LOGBUFFER= MMU NOAUTOVEC NOCACHE NOFILECACHE NOFILTER NOFLUSHMEM
  NOMEMREVERSE NOMMU NOREQ NORESINT NOTRAPHANDLER NOVBRMOVE NOWRITECACHE PRELOAD PRELOADSIZE= READDELAY= RESTARTKEY=
  SAVEDIR= SAVEPATH= SLAVE= SPLASHDELAY= STOREBUFFER SUPERSCALAR TIMEOUT= WRITEDELAY=`.split(/\s+/);
const KNOWN = [...HEEDED, ...IGNORED];

function valuesOf(args: readonly string[]): Map<string, string> {
  const values = new Map<string, string>();
  const words = [...args];
  for (let word; (word = words.shift()) !== undefined;) {
    const [key, ...rest] = word.split('=');
    const name = key.toUpperCase();
    if (KNOWN.includes(`${name}=`)) {
      const value = rest.length > 0 ? rest.join('=') : words.shift();
      if (value === undefined) throw new UserError(`${name} needs a value, as in ${name}=1`);
      values.set(name, value);
    } else if (!KNOWN.includes(name)) {
      const known = 'CUSTOM, CUSTOM1 to CUSTOM5, BUTTONWAIT, DATA, QUITKEY, DEBUGKEY, NTSC and PAL';
      throw new UserError(`${quote(word)} is no option for a WHDLoad slave; there are ${known}`);
    } else if (rest.length > 0) throw new UserError(`${name} takes no value`);
    else values.set(name, '');
  }
  return values;
}

export function parseSlaveOptions(args: readonly string[] = []): SlaveOptions {
  const values = valuesOf(args);
  const number = (name: string, bits: number) => {
    const text = values.get(name);
    if (text === undefined) return undefined;
    const value = /^(-?\d+|(\$|0x)[\da-f]+)$/i.test(text) ? Number(text.replace('$', '0x')) : NaN;
    if (Math.abs(value) < 2 ** bits) return value >>> 0;
    throw new UserError(`${name} takes a number of up to ${bits} bits, not ${quote(text)}`);
  };
  return {
    custom: values.get('CUSTOM') ?? '',
    customs: CUSTOMS.map((name) => number(name, 32) ?? 0),
    buttonWait: values.has('BUTTONWAIT'),
    dataFolders: values.get('DATA'),
    quitKey: number('QUITKEY', 7),
    debugKey: number('DEBUGKEY', 7),
    ntsc: values.has('PAL') ? false : values.has('NTSC') || undefined,
  };
}

/** Whether an icon's tool type is a sound option that changes something. Icons hold remarks and pictures there too. */
export const isHeeded = (toolType: string) =>
  HEEDED.includes(toolType.replace(/=.*/s, '=').toUpperCase()) &&
  !(attempt(() => parseSlaveOptions([toolType])) instanceof Error);
