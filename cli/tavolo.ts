#!/usr/bin/env node
// The `tavolo` command: picks a subcommand, runs it, and reports its failure.
import { existsSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { errorCode, UsageError } from './usage';

interface Command {
  summary: string;
  /** Imports the command on demand, so that `serve` works without the benchmarks' packages. */
  load(): Promise<(args: string[]) => Promise<void> | void>;
}

const COMMANDS = new Map<string, Command>(
  Object.entries({
    serve: {
      summary: 'Serve the site on this machine (the default)',
      load: async () => (await import('./serve')).serve,
    },
    dev: {
      summary: 'Open a workbench for your own game, with every seat side by side',
      load: async () => (await import('./dev')).dev,
    },
    check: {
      summary: 'Play random matches of your own game, and report its faults',
      load: async () => (await import('./check')).check,
    },
    build: {
      summary: 'Write a site for your own game, to serve or to deploy',
      load: async () => (await import('./build')).build,
    },
    export: {
      summary: 'Save a match of your host, with its secrets and its seed',
      load: async () => (await import('./owner')).exportMatch,
    },
    delete: {
      summary: 'Delete a match from your host',
      load: async () => (await import('./owner')).deleteMatch,
    },
    solve: {
      summary: 'Solve Ringo, or say who wins a position',
      load: async () => (await import('./solve')).solve,
    },
    arena: {
      summary: 'Play two bots against each other',
      load: async () => (await import('../lab/arena')).arena,
    },
    puzzles: {
      summary: "Mine Ringo's puzzles from self-play",
      load: async () => (await import('../lab/puzzles')).puzzles,
    },
    bench: {
      summary: 'Measure the host, the search and the physics beside their peers',
      load: async () => (await import('../lab/bench')).bench,
    },
    cost: {
      summary: 'Count the rows and requests that whole matches cost on Cloudflare',
      load: async () => (await import('../lab/cost')).cost,
    },
    soak: {
      summary: 'Play many matches while killing the server, and check that nothing is lost',
      load: async () => (await import('../lab/soak')).soak,
    },
  }),
);

async function makeHelp(): Promise<string> {
  const { SERVE_OPTIONS_HELP } = await import('./serve/options');
  return `Usage: tavolo [command] [options]

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`).join('\n')}

Options of serve:
${SERVE_OPTIONS_HELP}

tavolo <command> --help describes a command, and tavolo --version gives the version.`;
}

async function main(args: string[]): Promise<void> {
  const [first = 'serve', ...rest] = args;
  if (['--help', '-h', 'help'].includes(first)) return console.log(await makeHelp());
  if (['--version', '-v'].includes(first)) return console.log(manifest.version);

  const isServeArgument = first.startsWith('-') || (!COMMANDS.has(first) && existsSync(first));
  const [name, options] = isServeArgument ? ['serve', args] : [first, rest];
  const command = COMMANDS.get(name);
  if (!command) {
    throw new UsageError(`There is no command "${name}". Try ${[...COMMANDS.keys()].join(', ')}.`);
  }
  const run = await command.load();
  await run(options);
}

/** A plain message for a failure that the user can fix. Any other error keeps its stack. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error instanceof UsageError) return error.message;
  if (errorCode(error)?.startsWith('ERR_PARSE_ARGS')) return `${error.message}\nSee --help.`;
  const missing = Object.entries(manifest.devDependencies).find(
    ([name]) =>
      errorCode(error)?.endsWith('MODULE_NOT_FOUND') && error.message.includes(`'${name}'`),
  );
  return missing ? `This needs one more package: npm install ${missing.join('@')}` : error;
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error('tavolo:', describeError(error));
  process.exit(1);
}
