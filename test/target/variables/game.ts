/** A small C program, as gcc has built it in four ways. */
import fs from 'node:fs';
import path from 'node:path';

export const BUILDS = ['O0-dwarf2', 'O1-dwarf3', 'Os-dwarf4', 'O2-dwarf5'];
export const SOURCE = path.join(import.meta.dirname, 'game.c');

export const built = (build) => path.join(import.meta.dirname, `game-${build}.elf`);

/** Of the line that has this comment. */
export const lineOf = (comment) =>
  fs
    .readFileSync(SOURCE, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(`/* ${comment} */`)) + 1;
