import fs from 'node:fs';

export const pages = fs.readdirSync('docs').filter((name) => name.endsWith('.md'));

export const readPage = (page: string) => fs.readFileSync(`docs/${page}`, 'utf8');

/** The contents of its fenced blocks in that language. */
export const blocksOf = (page: string, language: string) =>
  Array.from(
    readPage(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')),
    ([, text]) => text,
  );
