// The flags of `tavolo check`.

import { existsSync, readFileSync } from 'node:fs';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { onlyFile, parseFlags, parseWholeNumber, UsageError, valueFlags } from '../usage';
import type { GameFacts } from './jobs';
import type { SandboxOptions } from './sandbox';

const DEFAULT_SECONDS = '4';

const HELP = `Usage: tavolo check [file] [options]

Plays seeded random matches of the game that [file] exports, or else of each game
of tavolo.config.ts, and reports their faults.
Exits with 1 if it finds a fault, and with 2 if it cannot check the game.

Options:
  --game NAME      only this game, of several
  --players LIST   player counts, such as 3 or 2,4 or 2-6 (minPlayers to maxPlayers)
  --setup JSON     the matches' setupData, or a .json file that holds it (from about)
  --seconds N      how long to play (${DEFAULT_SECONDS}, or no limit with --matches)
  --matches N      how many matches to play at each player count
  --moves FILE     lists the moves in place of ai.enumerate. With neither, they are guessed
  --replay FOLDER  only plays the saved matches in it again, and reports a difference
  --seed TEXT      the same seed plays the same matches (1)
  --timeout N      the seconds after which one call of the game's code counts as a hang (5)
  --out FOLDER     where to write each fault's file (tavolo-faults)

Example: tavolo check game.ts --players 2,4 --seconds 30`;

const FLAGS = {
  ...valueFlags('game', 'players', 'setup', 'seconds', 'matches', 'moves', 'replay'),
  seed: { type: 'string', default: '1' },
  timeout: { type: 'string', default: '5' },
  out: { type: 'string', default: 'tavolo-faults' },
} as const;

export interface CheckOptions extends SandboxOptions {
  players?: number[];
  setupData: unknown;
  /** Either may be `Infinity`. `matches` counts those at each player count. */
  seconds: number;
  matches: number;
  seed: string;
  out: string;
  replay?: string;
  /** The game is one of tavolo.config.ts. */
  isConfigured?: boolean;
}

/** Without a file, the games are the config's. */
type GivenOptions = Omit<CheckOptions, 'file'> & { file?: string };

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

function parsePlayers(list: string): number[] {
  const parse = (text: string, least: number): number =>
    parseWholeNumber('A count in --players', text, least, DEFAULT_LIMITS.seats);
  const counts = list.split(',').flatMap((part) => {
    const [first, last = first] = part.split(/-(.*)/);
    const from = parse(first, 1);
    return range(from, parse(last, from));
  });
  return [...new Set(counts)].sort((a, b) => a - b);
}

function parseSeconds(flag: string, text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new UsageError(`${flag} must be a number of seconds above 0, not "${text}".`);
}

function parseSetup(given: string): unknown {
  const isFile = /\.json$/i.test(given);
  if (isFile && !existsSync(given)) throw new UsageError(`There is no file ${given}.`);
  try {
    return JSON.parse(isFile ? new TextDecoder().decode(readFileSync(given)) : given);
  } catch (error) {
    const expected = isFile ? `${given} is not JSON` : `--setup takes JSON, such as '{"size":9}'`;
    throw new UsageError(`${expected}: ${(error as Error).message}`);
  }
}

export function parseOptions(args: string[]): GivenOptions {
  const { flags, operands } = parseFlags(args, HELP, FLAGS, 'allowed');
  const { players, setup, matches } = flags;
  const { seconds = matches === undefined ? DEFAULT_SECONDS : undefined } = flags;
  return {
    file: onlyFile(operands),
    wanted: flags.game,
    players: players === undefined ? undefined : parsePlayers(players),
    setupData: setup === undefined ? undefined : parseSetup(setup),
    seconds: seconds === undefined ? Infinity : parseSeconds('--seconds', seconds),
    matches: matches === undefined ? Infinity : parseWholeNumber('--matches', matches, 1, 1e9),
    seed: flags.seed,
    timeout: parseSeconds('--timeout', flags.timeout),
    out: flags.out,
    movesFile: flags.moves,
    replay: flags.replay,
  };
}

/** The counts to play. A bound that the game leaves out is taken as 2, boardgame.io's default. */
export function playerCounts({ minPlayers, maxPlayers }: GameFacts, asked?: number[]): number[] {
  const allowed = range(1, DEFAULT_LIMITS.seats).filter(
    (count) => count >= (minPlayers ?? 1) && count <= (maxPlayers ?? Infinity),
  );
  const bounds = `minPlayers is ${minPlayers ?? 'not set'} and maxPlayers is ${maxPlayers ?? 'not set'}`;
  if (allowed.length === 0) throw new UsageError(`No match can be made: ${bounds}.`);
  const outside = asked?.find((count) => !allowed.includes(count));
  if (outside) throw new UsageError(`--players has ${outside}, but ${bounds}.`);

  const least = minPlayers ?? Math.min(2, maxPlayers ?? 2);
  const most = maxPlayers ?? Math.max(2, least);
  return asked ?? allowed.filter((count) => count >= least && count <= most);
}
