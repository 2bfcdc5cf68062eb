import { toRgb24 } from '../../formats/blocks.ts';
import { at } from '../../formats/errors.ts';
import { decodePng, pngSize } from '../../formats/png.ts';
import { crops } from '../../video/picture.ts';
import { command, Status, type Report } from '../command.ts';
import { compile } from '../expressions.ts';
import { choice, file, formula, optional } from '../parameters.ts';
import { counted, describeValue, hexDigits } from '../text.ts';

const COMPARISON = /^([<>]=?|[=!]=)$/;

const failure = (data: object, why: string): Report => ({
  data,
  status: Status.Failed,
  lines: [`expect failed: ${why}`],
});

export const checkCommands = [
  command({
    name: 'expect',
    parameters: [formula],
    summary: 'Check that an expression is not zero',
    details: 'After a failure the commands go on, and `halfbrite run` exits with status 1.',
    example: 'expect BUTTON_COUNT >= 6',
    run(session, { text, expression, value: evaluate }) {
      const data = { expression: text, value: evaluate() };
      if (data.value !== 0) return { data, lines: [`ok: ${text}`] };
      if (expression.kind !== 'binary' || !COMPARISON.test(expression.operator)) return failure(data, text);
      const [left, right] = [expression.left, expression.right].map((side) =>
        describeValue(compile(side, session)()),
      );
      return failure(data, `${text} (left is ${left}, right is ${right})`);
    },
  }),
  command({
    name: 'expect screen',
    parameters: [file('FILE.png'), optional(choice(crops))],
    summary: 'Check that the last complete frame equals a picture in every pixel',
    details: "With no crop, it takes the one that has the picture's size.",
    example: 'frame 100; dump before.png; expect screen before.png',
    run(session, file, crop) {
      const { files, crop: usual } = session;
      const bytes = files.read(file);
      const { width, height } = at(file, () => pngSize(bytes));
      const pictures = (crop ? [crop] : [usual, ...crops]).map((name) => session.picture(name));
      const picture = pictures.find((candidate) => candidate.width === width && candidate.height === height);
      if (!picture) {
        const actual = `${pictures[0].width}x${pictures[0].height}`;
        return failure({ file }, `${file} is ${width}x${height}, and the screen is ${actual}`);
      }
      const expected = at(file, () => decodePng(bytes));
      const wrong = [...expected.keys()].filter((i) => expected[i] !== toRgb24(picture.colours[i]));
      const data = { file, differences: wrong.length };
      if (wrong.length === 0) return { data, lines: [`ok: the screen equals ${file}`] };
      const [first] = wrong;
      const [got, wanted] = [toRgb24(picture.colours[first]), expected[first]].map((rgb) =>
        hexDigits(rgb, 6),
      );
      const place = `${first % width},${Math.floor(first / width)} is #${got}, not #${wanted}`;
      return failure(data, `the screen differs from ${file} in ${counted(wrong.length, 'pixel')}; ${place}`);
    },
  }),
];
