/** `npm run arena`: plays two bots against each other, and reports their results. */

import * as games from '../../games';
import type { TableGame } from '../../games/traits';
import { parseFlags, UsageError, parseWholeNumber } from '../../cli/usage';
import { findBreaks } from './break';
import { BOT_NAMES, findBot } from '../../cli/solve/bots';
import { measureLadder, parseSteps } from './ladder';
import { playSeries, type Series, type SeriesSettings } from './series';
import { formatLengths, formatRow } from './stats';

const GAMES = Object.values(games) as TableGame[];

/** Carrom needs no random opening: the noise of every stroke varies its games. */
const OPENING_MOVES: Record<string, number> = { ringo: 4 };

const HELP = `Usage: npm run arena -- <game> <bot> <bot> [options]
       npm run arena -- ladder <game> [options]
       npm run arena -- tune --help
       npm run arena -- break   (searches for Carrom's prepared break; takes minutes)

Plays two bots against each other. The games are ${GAMES.map(({ name }) => name).join(' and ')}.
The ladder plays each level, in steps of a quarter, against the step below.

Bots:
${BOT_NAMES}

Options:
  --games N       how many to play (40)
  --set NAME=X    an option of the game, such as legs=2; may be repeated
  --players N     how many seats there are (2); a bot fills all of its side's,
                  and the bot of the second side also takes a third and a fourth
  --opening N     random moves that open each game or leg (4 in Ringo, else 0)
  --seed TEXT     the same seed plays the same games (1)
  --keep-sides    the first bot always has seat 0; otherwise sides swap every game
  --from LEVEL    where the ladder starts (1)
  --to LEVEL      where the ladder ends (5)

Examples: npm run arena -- ringo 3 2.5 --set legs=2
          npm run arena -- ladder carrom --to 2 --games 200`;

const OPTIONS = {
  games: { type: 'string', default: '40' },
  set: { type: 'string', multiple: true },
  players: { type: 'string', default: '2' },
  opening: { type: 'string' },
  seed: { type: 'string', default: '1' },
  'keep-sides': { type: 'boolean' },
  from: { type: 'string' },
  to: { type: 'string' },
} as const;

type Flags = ReturnType<typeof parseFlags<typeof OPTIONS>>['flags'];

export async function arena(args: string[]): Promise<void> {
  if (args[0] === 'tune') return (await import('./tune')).tune(args.slice(1));
  if (args[0] === 'break') return findBreaks();
  const { flags, operands } = parseFlags(args, HELP, OPTIONS, 'needed');
  if (operands[0] === 'ladder') {
    if (operands.length !== 2) {
      throw new UsageError('Name one game, as in "arena ladder ringo". See --help.');
    }
    const settings = parseSettings(operands[1], flags);
    const steps = parseSteps(flags.from, flags.to);
    printHeading(settings);
    return measureLadder(settings, steps);
  }
  if (operands.length !== 3) {
    throw new UsageError('Name a game and two bots, as in "arena ringo 3 2". See --help.');
  }
  if (flags.from !== undefined || flags.to !== undefined) {
    throw new UsageError('--from and --to belong to "arena ladder". See --help.');
  }
  const [gameName, ...botNames] = operands;
  const settings = parseSettings(gameName, flags);
  const bots = botNames.map((name) => findBot(settings.game, name));
  const series = await playSeries(settings, bots);
  printHeading(settings);
  printSeries(series);
}

function printHeading({ game, setupData, seed }: SeriesSettings): void {
  console.log(`${game.name} ${JSON.stringify(setupData)}, seed ${seed}\n`);
}

function printSeries({ stats, endings, lengths }: Series): void {
  const [first, second] = stats.map((botStats) => botStats.figures());
  console.log(formatRow(['', ...stats.map(({ name }) => name)]));
  for (const [row, cells] of first.entries()) console.log(formatRow([...cells, second[row][1]]));
  console.log(`\nGames: ${lengths.length}. Moves by the bots in each: ${formatLengths(lengths)}`);
  console.log(`Endings: ${[...endings].map(([reason, count]) => `${reason} ${count}`).join(', ')}`);
}

function parseSettings(gameName: string, flags: Flags): SeriesSettings {
  const game = GAMES.find(({ name }) => name === gameName);
  if (!game) {
    const known = GAMES.map(({ name }) => name).join(', ');
    throw new UsageError(`There is no game "${gameName}". Try ${known}.`);
  }
  const numPlayers = parseWholeNumber('--players', flags.players, 2, 4);
  const setupData = Object.fromEntries((flags.set ?? []).map(parseOption));
  const problem = game.validateSetupData?.(setupData, numPlayers);
  if (problem) throw new UsageError(problem);
  const opening = flags.opening ?? `${OPENING_MOVES[gameName] ?? 0}`;
  return {
    game,
    numPlayers,
    setupData,
    openingMoves: parseWholeNumber('--opening', opening, 0, 1000),
    games: parseWholeNumber('--games', flags.games, 1, 100_000),
    seed: flags.seed,
    keepSides: flags['keep-sides'] ?? false,
  };
}

function parseOption(text: string): [string, unknown] {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!name) throw new UsageError(`--set takes NAME=VALUE, such as legs=2, not "${text}".`);
  try {
    return [name, JSON.parse(value)];
  } catch {
    return [name, value];
  }
}
