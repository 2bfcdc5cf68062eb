// How each style of text looks, as SGR parameters. Colours are the terminal's own, so that its theme has a say.
const dark = {
  plain: '',
  faint: '90',
  strong: '1',
  name: '36',
  key: '1;36',
  focus: '32',
  title: '1;32',
  changed: '1;91',
  error: '91',
  current: '32',
  flow: '33',
  number: '35',
  remark: '32',
  selected: '7',
  running: '30;42',
  paused: '30;43',
  fault: '97;41',
};

export type Style = keyof typeof dark;
export type Theme = Readonly<Record<Style, string>>;

/** Cyan, green and bright red are too pale on white in many palettes. */
const DARK_GREEN = '38;5;28';
const light: Theme = {
  ...dark,
  changed: '1;31',
  error: '31',
  name: '34',
  key: '1;34',
  focus: DARK_GREEN,
  title: `1;${DARK_GREEN}`,
  current: DARK_GREEN,
  flow: '38;5;130',
  remark: DARK_GREEN,
};

const colourless: Theme = {
  ...dark,
  faint: '',
  name: '',
  key: '1',
  focus: '1',
  title: '1;7',
  changed: '1;4',
  error: '1',
  current: '1',
  flow: '1',
  number: '',
  remark: '',
  running: '7',
  paused: '7',
  fault: '1;7',
};

export const themes = { dark, light, colourless };
