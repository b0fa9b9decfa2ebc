// Folders in which a test does what a user of the packed file would.
import { exec } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { inject, onTestFinished } from 'vitest';
import { type ServerProcess, spawnServer } from '../../../lab/harness/process';

export const TARBALL = inject('tarball');
const SHARED = dirname(TARBALL);

type Variables = Record<string, string>;

export class Project {
  /** At first it holds only the packed file, as the guides ask. */
  readonly folder = mkdtempSync(join(SHARED, 'project-'));

  constructor() {
    copyFileSync(TARBALL, join(this.folder, basename(TARBALL)));
  }

  /** A project with Tavolo and `packages` installed. Tavolo is installed once a run, since that is slow. */
  static async with(...packages: string[]): Promise<Project> {
    const template = join(SHARED, 'installed');
    if (!existsSync(template)) {
      const first = new Project();
      first.write('package.json', '{ "type": "module" }\n');
      await first.shell(`npm install ./${basename(TARBALL)}`);
      renameSync(first.folder, template);
    }
    const project = new Project();
    // Hard links, since an install is some hundred megabytes. npm rewrites only its own list in place.
    await project.shell(
      `cp -RPl "${template}"/node_modules . && rm node_modules/.package-lock.json`,
    );
    await project.shell(`cp "${template}"/package*.json .`);
    if (packages.length > 0) await project.shell(`npm install ${packages.join(' ')}`);
    return project;
  }

  /** The environment of a user's shell, without what `npm run` and Vitest have added. */
  env(variables: Variables = {}): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|NODE_ENV|NODE_PATH)/.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
      TMPDIR: SHARED,
      ...variables,
    };
  }

  write(name: string, text: string): void {
    const file = join(this.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /**
   * Returns what the command prints on stdout. If it fails, the error has all its output. It must
   * not block, or `fetch` would miss that a server has closed an idle connection, and reuse it.
   */
  async shell(command: string, variables?: Variables): Promise<string> {
    const options = { cwd: this.folder, env: this.env(variables), timeout: 300_000 };
    const running = promisify(exec)(command, options);
    running.child.stdin!.end();
    try {
      return (await running).stdout;
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  }

  /** Returns what TypeScript says of a file, under this `module` setting and with Workers' types. */
  typeCheck(file: string, module: string): Promise<string> {
    const tools = resolve('node_modules');
    const options = `--noEmit --strict --skipLibCheck --lib es2023 --module ${module}`;
    const workers = `${tools}/@cloudflare/workers-types/index.d.ts`;
    return this.shell(`"${tools}/.bin/tsc" ${options} "${workers}" ${file}`);
  }

  /** Starts a command, waits until it prints its address, and ends it when the test does. */
  async serve(command: string, variables?: Variables): Promise<ServerProcess> {
    const env = this.env({ PORT: '0', ...variables });
    const server = await spawnServer(command, [], { cwd: this.folder, env, shell: true });
    onTestFinished(() => server.kill());
    return server;
  }
}
