import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** The `tavolo` command of the built checkout at `root`. */
function commandOf(root: string) {
  return resolve(root, JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8')).bin.tavolo);
}

/** Runs the command, or another `program`, to its end. `line` is split at spaces. */
export function runCommand(
  root: string,
  line: string,
  { variables = {}, cwd = '.', program = commandOf(root) } = {},
) {
  return new Promise<{ failed: boolean; output: string }>((done) => {
    const args = [program, ...line.split(' ')];
    const env = { ...process.env, ...variables };
    execFile(process.execPath, args, { env, cwd, timeout: 120_000 }, (error, stdout, stderr) =>
      done({ failed: error !== null, output: stdout + stderr }),
    );
  });
}

/** Starts the command as a server, and waits until it prints its address. */
export async function serveCommand(root: string, args: string[], variables = {}) {
  const child = spawn(process.execPath, [commandOf(root), ...args], {
    env: { ...process.env, ...variables },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const url = await new Promise<string>((found, failed) => {
    let output = '';
    child.stdout.on('data', (text: Buffer) => {
      output += text.toString();
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output);
      if (address) found(address[0]);
    });
    closed.then(() => failed(new Error(`The server ended before it was ready: ${output}`)), failed);
  });
  return {
    url,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
