/* global process */
/** npm's `prepare`: the build, and what `npm install -g git+URL` needs around it. It runs before any tool is installed. */
import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

const { env } = process;

const npm = (line) =>
  execFileSync(process.execPath, [env.npm_execpath, ...line.split(' ')], { stdio: 'inherit' });

// To prepare a clone, npm starts another npm in it. That one inherits --global, and so installs no tools there.
if (env.npm_config_global === 'true' && !existsSync('node_modules/tsx'))
  npm('ci --global=false --include=dev --ignore-scripts');

npm('run build --global=false');

// It links the global package to the clone instead, which is about to be deleted. Once it has ended, a copy replaces the link.
const isGlobalClone = () =>
  env.npm_config_global === 'true' &&
  existsSync(env.npm_config_cache) &&
  process.cwd().startsWith(realpathSync(env.npm_config_cache) + path.sep);
if (isGlobalClone() && !env._PACOTE_NO_PREPARE_ && env.npm_config_install_links !== 'true')
  npm('install --install-links --ignore-scripts .');
