/** The shell's commands that are done here. Each has its template, and gets the words for each item of it. */
import type { Path } from '../../../formats/tree.ts';
import { DosError, DosFailure, fail, trying } from '../../files/errors.ts';
import type { BUILT_IN } from '../../files/flow.ts';
import { isWithin } from '../../files/paths.ts';
import { isWild } from '../../files/patterns.ts';
import { parametersOf, readArguments } from '../../files/templates.ts';
import { fromBptr, Offset, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import {
  addToAssign,
  assignLock,
  assignName,
  currentFolder,
  existingPath,
  findPath,
  fullName,
  placeFor,
  removeAssign,
} from './assigns.ts';
import { exchange, latin1, setIoErr, thisCli } from './context.ts';
import { allocateLasting, EntryType, findEntry, lastingLock } from './dos-list.ts';
import { listFolder } from './examining.ts';
import { closeHandle, Handle } from './handles.ts';
import { change, createFile, createFolder, deleteAt, describe, factsAt, rename } from './locks.ts';
import { matchesFor } from './matching.ts';
import { output, print, write } from './streams.ts';
import { setGlobal } from './variables.ts';

type Words = readonly string[];
/** It may return a code. */
type Command = readonly [template: string, run: (system: System, ...words: Words[]) => unknown];

export const ReturnCode = { warn: 5, error: 10, fail: 20 };
/** From the lowest bit up. The first four forbid. */
const PROTECTION_LETTERS = 'dewrapsh';
const FORBIDDING = 0x0f;

const isFolder = (system: System, path: Path) => factsAt(system, path).size === undefined;
const matching = (system: System, patterns: Words) =>
  patterns.flatMap((each) => matchesFor(system, each)).map(({ path }) => path);
const childrenOf = (system: System, path: Path) =>
  listFolder(system, path).map(({ name }) => [...path, name]);
const folderNamed = (system: System, name: string) =>
  isFolder(system, findPath(system, name)) ? findPath(system, name) : fail(DosError.WrongType);

function copy(system: System, from: Path, to: Path, withFolders: boolean): void {
  if (isWithin(from, to)) fail(DosError.InUse);
  if (isFolder(system, from)) {
    if (!system.files.find(to)) createFolder(system, to);
    return copyInto(system, childrenOf(system, from), to, withFolders);
  }
  const bytes = Uint8Array.from(system.files.read(from));
  system.charge(bytes.length);
  createFile(system, to);
  change(system, { kind: 'write', path: to, offset: 0, bytes });
}

function copyInto(system: System, sources: readonly Path[], folder: Path, withFolders: boolean): void {
  for (const source of sources.filter((path) => withFolders || !isFolder(system, path)))
    copy(system, source, [...folder, factsAt(system, source).name], withFolders);
}

function deleteAll(system: System, path: Path): void {
  if (isFolder(system, path)) for (const child of childrenOf(system, path)) deleteAll(system, child);
  deleteAt(system, path);
}

/** The folders of `path`, in the order of looking. */
export function searchPath(system: System): Path[] {
  const folders = [];
  for (let node = system.address('searchPath'); (node = fromBptr(system.long(node))) !== 0;)
    folders.unshift(new Handle(system, system.long(node + 4)).path);
  return folders;
}

const commands: Record<(typeof BUILT_IN)[number], Command> = {
  assign: [
    'NAME,TARGET/M,EXISTS/S,DEFER/S,PATH/S,ADD/S,REMOVE/S,DISMOUNT/S,LIST/S',
    (system, [given = ''], targets, exists, defer, late, add) => {
      const name = given.replace(/:$/, '');
      if (exists.length > 0)
        return findEntry(system, name, Object.values(EntryType)) || system.files.deviceNamed(name)
          ? 0
          : ReturnCode.warn;
      if (targets.length === 0) return removeAssign(system, name);
      // The disk that it is on may yet go in.
      if (add.length === 0 && ([...defer, ...late].length > 0 || !existingPath(system, targets[0])))
        return assignName(system, name, targets[0], EntryType.late);
      return targets.forEach((target, index) =>
        (index === 0 && add.length === 0 ? assignLock : addToAssign)(
          system,
          name,
          lastingLock(system, findPath(system, target)),
        ),
      );
    },
  ],
  cd: [
    'DIR',
    (system, names) =>
      names.length === 0
        ? void print(system, `${fullName(system, currentFolder(system))}\n`)
        : closeHandle(
            system,
            exchange(system, Offset.pr_CurrentDir, lastingLock(system, folderNamed(system, names[0]))),
          ),
  ],
  copy: [
    'FROM/M/A,TO/A,ALL/S,QUIET/S,BUF=BUFFER/K/N,CLONE/S,DATES/S,NOPRO/S,COM/S,NOREQ/S',
    (system, from, [to], all) => {
      const sources = matching(system, from);
      const target = placeFor(system, to);
      const isOne = from.length === 1 && !isWild(from[0]);
      const isIntoFolder = system.files.find(target) && isFolder(system, target);
      if (isOne && (isFolder(system, sources[0]) || !isIntoFolder))
        return copy(system, sources[0], target, all.length > 0);
      if (!system.files.find(target)) createFolder(system, target);
      return copyInto(system, sources, target, all.length > 0);
    },
  ],
  delete: [
    'FILE/M/A,ALL/S,Q=QUIET/S,FORCE/S',
    (system, names, all) =>
      names
        .flatMap((name) => (isWild(name) ? matching(system, [name]) : [placeFor(system, name)]))
        .forEach((path) => (all.length > 0 ? deleteAll : deleteAt)(system, path)),
  ],
  echo: [
    '/M,NOLINE/S',
    (system, words, noLine) => void print(system, words.join(' ') + (noLine.length > 0 ? '' : '\n')),
  ],
  failat: [
    'RCLIM/N',
    (system, [level = '10']) => system.setLong(thisCli(system) + Offset.cli_FailLevel, Number(level)),
  ],
  makedir: [
    'NAME/M',
    (system, names) => names.forEach((name) => createFolder(system, placeFor(system, name))),
  ],
  path: [
    'PATH/M,ADD/S,QUIET/S,SHOW/S,RESET/S',
    (system, names) =>
      names.forEach((name) => {
        const node = allocateLasting(system, 8);
        const head = system.address('searchPath');
        system.setLongs(node, [0, system.long(head)], [4, lastingLock(system, folderNamed(system, name))]);
        system.setLong(head, toBptr(node));
      }),
  ],
  protect: [
    'FILE/A,FLAGS,ADD/S,SUB/S,QUIET/S',
    (system, names, [flags = ''], add, sub) => {
      const bits = Array.from(flags.toLowerCase(), (letter) => PROTECTION_LETTERS.indexOf(letter)).reduce(
        (sum, bit) => (bit < 0 ? sum : sum | (1 << bit)),
        0,
      );
      for (const path of matching(system, names)) {
        const old = (factsAt(system, path).protection ?? 0) ^ FORBIDDING;
        const isAdded = add.length > 0 || flags.startsWith('+');
        const allowed = isAdded ? old | bits : sub.length > 0 || flags.startsWith('-') ? old & ~bits : bits;
        describe(system, path, { protection: allowed ^ FORBIDDING });
      }
    },
  ],
  rename: [
    'FROM/A,TO=AS/A,QUIET/S',
    (system, [from], [to]) => {
      const [source, target] = [from, to].map((name) => placeFor(system, name));
      const isIntoFolder = system.files.find(target) && isFolder(system, target) && !isWithin(source, target);
      rename(system, source, isIntoFolder ? [...target, factsAt(system, source).name] : target);
    },
  ],
  setenv: ['NAME/A,STRING/F', (system, [name], [value = '']) => setGlobal(system, name, latin1(value))],
  stack: [
    'SIZE/N/A',
    (system, [size]) =>
      system.setLong(thisCli(system) + Offset.cli_DefaultStack, Math.ceil(Number(size) / 4)),
  ],
  type: [
    'FROM/A/M',
    (system, names) => {
      for (const path of matching(system, names)) {
        const bytes = Uint8Array.from(system.files.read(path));
        system.charge(bytes.length);
        write(system, output(system), bytes);
      }
    },
  ],
  unsetenv: ['NAME/A', (system, [name]) => deleteAt(system, placeFor(system, `ENV:${name}`))],
};

/** Returns its code. A failure is told on the output. */
export function runBuiltIn(system: System, name: keyof typeof commands, line: string): number {
  const [template, run] = commands[name];
  const result = trying(() => run(system, ...readArguments(parametersOf(template), line)));
  if (!(result instanceof DosFailure)) return typeof result === 'number' ? result : 0;
  trying(() => print(system, `${name} ${line}: ${result.message}\n`));
  setIoErr(system, result.code);
  return ReturnCode.error;
}
