/** `tavolo arena`: plays two bots against each other, and reports their results. */

import { parseArgs } from 'node:util';
import * as games from '../../games';
import type { TableGame } from '../../games/traits';
import { UsageError, parseWholeNumber } from '../usage';
import { playGame, type GameSettings } from './play-game';
import { CarromStats, findBreak } from './carrom';
import { BOT_NAMES, findBot } from './bots';
import { showProgress } from './progress';
import { formatColumns, BotStats } from './stats';

const GAMES = Object.values(games) as TableGame[];

/** Carrom needs no random opening: the noise of every stroke varies its games. */
const OPENING_MOVES: Record<string, number> = { ringo: 4 };

const HELP = `Usage: tavolo arena <game> <bot> <bot> [options]
       tavolo arena tune --help
       tavolo arena break   (searches for Carrom's prepared break; takes minutes)

Plays two bots against each other. The games are ${GAMES.map(({ name }) => name).join(' and ')}.

Bots:
${BOT_NAMES}

Options:
  --games N       how many to play (40)
  --set NAME=X    an option of the game, such as legs=2; may be repeated
  --players N     how many seats there are (2); a bot fills all of its side's
  --opening N     random moves that open each game or leg (4 in Ringo, else 0)
  --seed TEXT     the same seed plays the same games (1)
  --keep-sides    the first bot always has seat 0; otherwise sides swap every game

Example: tavolo arena ringo 3 2 --set legs=2`;

const OPTIONS = {
  games: { type: 'string', default: '40' },
  set: { type: 'string', multiple: true },
  players: { type: 'string', default: '2' },
  opening: { type: 'string' },
  seed: { type: 'string', default: '1' },
  'keep-sides': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

export async function arena(args: string[]): Promise<void> {
  if (args[0] === 'tune') return (await import('./tune')).tune(args.slice(1));
  if (args[0] === 'break') return findBreak();
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help || args.length === 0) return console.log(HELP);
  if (positionals.length !== 3) {
    throw new UsageError('Name a game and two bots, as in "arena ringo 3 2". See --help.');
  }
  const [gameName, ...botNames] = positionals;
  const settings = parseSettings(gameName, values);
  const bots = botNames.map((name) => findBot(settings.game, name));
  const total = parseWholeNumber('--games', values.games, 1, 100_000);

  const Stats = gameName === 'carrom' ? CarromStats : BotStats;
  const stats = bots.map(({ name }) => new Stats(name));
  const endings = new Map<string, number>();
  let moves = 0;
  showProgress(0, total);
  for (let index = 0; index < total; index++) {
    const order = index % 2 === 0 || values['keep-sides'] ? [0, 1] : [1, 0];
    const seated = order.map((entrant) => bots[entrant]);
    const played = await playGame(settings, seated, `${values.seed}/${index}`);
    order.forEach((entrant, side) => stats[entrant].add(played, side));
    endings.set(played.reason, (endings.get(played.reason) ?? 0) + 1);
    moves += played.moves.length;
    showProgress(index + 1, total, stats[0].record().join('-'));
  }

  const names = stats.map(({ name }) => name);
  console.log(`${gameName} ${JSON.stringify(settings.setupData)}, seed ${values.seed}\n`);
  console.log(
    formatColumns(
      names,
      stats.map((botStats) => botStats.figures()),
    ),
  );
  console.log(`\nGames: ${total}, with ${(moves / total).toFixed(1)} moves by the bots in each`);
  console.log(`Endings: ${[...endings].map(([reason, count]) => `${reason} ${count}`).join(', ')}`);
}

function parseSettings(
  gameName: string,
  values: { set?: string[]; players: string; opening?: string },
): GameSettings {
  const game = GAMES.find(({ name }) => name === gameName);
  if (!game) {
    const known = GAMES.map(({ name }) => name).join(', ');
    throw new UsageError(`There is no game "${gameName}". Try ${known}.`);
  }
  const numPlayers = parseWholeNumber('--players', values.players, 2, 4);
  const setupData = Object.fromEntries((values.set ?? []).map(parseOption));
  const problem = game.validateSetupData?.(setupData, numPlayers);
  if (problem) throw new UsageError(problem);
  const opening = values.opening ?? `${OPENING_MOVES[gameName] ?? 0}`;
  return {
    game,
    numPlayers,
    setupData,
    openingMoves: parseWholeNumber('--opening', opening, 0, 1000),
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
