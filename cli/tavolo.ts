#!/usr/bin/env node
// The `tavolo` command: picks a subcommand, runs it, and reports its failure.
import { existsSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { runProgram, UsageError } from './usage';

interface Command {
  summary: string;
  /** Imports the command on demand, so that none waits for another's packages to load. */
  load(): Promise<(args: string[]) => Promise<void> | void>;
}

const COMMANDS = new Map<string, Command>(
  Object.entries({
    serve: {
      summary: 'Serve the site on this machine (the default)',
      load: async () => (await import('./serve')).serve,
    },
    init: {
      summary: 'Find the games and boards of your project, and write its config',
      load: async () => (await import('./init')).init,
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
    import: {
      summary: 'Copy the matches of a boardgame.io store to your host',
      load: async () => (await import('./owner/import')).importMatches,
    },
    export: {
      summary: 'Save a match of your host, with its secrets and its seed',
      load: async () => (await import('./owner/match')).exportMatch,
    },
    delete: {
      summary: 'Delete a match from your host',
      load: async () => (await import('./owner/match')).deleteMatch,
    },
    solve: {
      summary: 'Solve Ringo, or say who wins a position',
      load: async () => (await import('./solve')).solve,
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

await runProgram('tavolo', main);
