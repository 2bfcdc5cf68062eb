/** Installs the package from its tarball and from git, each in an empty folder, and uses it as a newcomer would. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodePng, pngSize } from '../../src/formats/pictures/png.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const checkout = process.cwd();
const gitUrl = `git+${pathToFileURL(checkout)}`;
const scratch = temporaryFolder();

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** `script` gives it a terminal. It is told to quit once it shows the sample's names. */
async function checkScreen(cwd: string, halfbrite: string): Promise<void> {
  const command = `stty rows 40 cols 120; ${halfbrite}`;
  const env = { ...process.env, TERM: 'xterm-256color' };
  const screen = spawn('script', ['-qec', command, path.join(cwd, 'screen.log')], {
    cwd,
    env,
    timeout: 60_000,
  });
  let shown = '';
  screen.stdout.on(
    'data',
    (chunk) => /realm.*Registers|Registers.*realm/s.test((shown += chunk)) && screen.stdin.write('q'),
  );
  screen.stdin.on('error', () => {});
  assert.deepEqual(await once(screen, 'exit'), [0, null], shown);
  assert.match(shown, /Registers/);
}

/** The manual's example, with this checkout's vitest and TypeScript. */
function checkLibrary(cwd: string): void {
  const page = fs.readFileSync('docs/api.md', 'utf8');
  for (const [, file, text] of page.matchAll(/`(game\.[\w.]+)`[^\n]*\n\n```\w+\n(.*?)^```/gms))
    fs.writeFileSync(path.join(cwd, file), text);
  fs.symlinkSync(path.resolve('node_modules/vitest'), path.join(cwd, 'node_modules/vitest'));
  const tool = (name: string, args: string) =>
    run(cwd, path.resolve('node_modules/.bin', name), ...args.split(' '));
  assert.equal(JSON.parse(tool('vitest', 'run --reporter json')).numPassedTests, 2);
  tool('tsc', '--noEmit --strict --skipLibCheck --module nodenext game.test.ts');
}

async function check(title: string, source: string): Promise<void> {
  const cwd = path.join(scratch, title);
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, 'package.json'), '{ "type": "module", "version": "9.9.9" }');
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  const shipped = fs.readdirSync(path.join(cwd, 'node_modules/halfbrite')).sort();
  assert.deepEqual(shipped, ['LICENSE', 'README.md', 'bin', 'dist', 'editors', 'package.json', 'samples']);

  const halfbrite = './node_modules/.bin/halfbrite';
  assert.equal(
    run(cwd, halfbrite, '--version').trim(),
    JSON.parse(fs.readFileSync('package.json', 'utf8')).version,
  );
  run(cwd, halfbrite, ...'run --sample realm --frames 100 --dump f.png'.split(' '));
  const png = fs.readFileSync(path.join(cwd, 'f.png'));
  assert.deepEqual(pngSize(png), { width: 320, height: 200 });
  assert.ok(new Set(decodePng(png)).size > 8);
  await checkScreen(cwd, halfbrite);
  checkLibrary(cwd);
  console.log(`${title}: the screen, a dump and the library work`);
}

function checkCommand(): void {
  const cwd = path.join(scratch, 'as a command');
  fs.mkdirSync(cwd);
  run(cwd, 'npm', 'install', '-g', '--no-audit', '--no-fund', '--prefix', cwd, gitUrl);
  assert.match(run(cwd, './bin/halfbrite', 'run', '-x', 'frame 100'), /frame 100/);
  console.log('as a command: it runs');
}

const tarball = run(checkout, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
await check('tarball', path.join(scratch, tarball));
await check('git', gitUrl);
checkCommand();
