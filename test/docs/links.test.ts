import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pages, readPage } from './pages.ts';

const prose = (text: string) => text.replace(/^```.*?^```/gms, '');

/** As GitHub makes them of headings. */
const anchorsOf = (file: string) =>
  Array.from(prose(fs.readFileSync(file, 'utf8')).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = ['../README.md', ...pages].flatMap((page) =>
  Array.from(
    prose(readPage(page)).matchAll(/\]\((?!https:)([^)#\s]*)(?:#([^)]*))?\)/g),
    ([, target, anchor]) => ({
      page,
      file: path.join('docs', path.dirname(page), target || path.basename(page)),
      anchor,
    }),
  ),
);

test('every link leads to a file, and to a heading in it', () => {
  const broken = links.filter(
    ({ file, anchor }) => !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('every page and image is linked to', () => {
  const files = [...pages, ...fs.readdirSync('docs/images').map((name) => `images/${name}`)];
  expect(files.filter((name) => !links.some(({ file }) => file === path.join('docs', name)))).toEqual([]);
});
