import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { eventually, quoted } from './tmux.ts';

const HOST = '127.0.0.1';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A server on the loopback address that admits one throw-away key. Neither side reads the user's own files. */
export async function startSshd(folder: string): Promise<{ ssh: string; stop(): void }> {
  const [hostKey, userKey, config, knownHosts] = ['host', 'user', 'sshd_config', 'known_hosts'].map((name) =>
    join(folder, name),
  );
  for (const key of [hostKey, userKey])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  const port = await freePort();
  const settings = [
    `ListenAddress ${HOST}:${port}`,
    `HostKey ${hostKey}`,
    `AuthorizedKeysFile ${userKey}.pub`,
    'AuthenticationMethods publickey',
    'DisableForwarding yes',
    'PermitUserRC no',
    'PidFile none',
    // The keys are under the temporary folder, which all may write to.
    'StrictModes no',
  ];
  writeFileSync(config, settings.join('\n'));
  writeFileSync(knownHosts, `[${HOST}]:${port} ${readFileSync(`${hostKey}.pub`, 'utf8')}`);
  // Run by root, Debian's sshd needs the empty folder that its service would have made.
  if (userInfo().uid === 0) mkdirSync('/run/sshd', { recursive: true });

  const server = spawn('/usr/sbin/sshd', ['-D', '-e', '-f', config]);
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  server.on('error', (error) => (log += error.message));
  await eventually(() => {
    if (!log.includes('Server listening')) throw new Error(`sshd did not start: ${log}`);
  });
  const options = [
    `UserKnownHostsFile=${knownHosts}`,
    'IdentitiesOnly=yes',
    'IdentityAgent=none',
    'BatchMode=yes',
  ];
  const words = [
    'ssh',
    '-t',
    '-F',
    'none',
    '-p',
    `${port}`,
    '-i',
    userKey,
    ...options.map((option) => `-o${option}`),
    HOST,
  ];
  return { ssh: words.map(quoted).join(' '), stop: () => server.kill() };
}
