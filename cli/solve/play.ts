/** Plays the proof's strategy through the real game definition. */

import type { RingoMove } from '../../games/ringo/rules';
import type { RingoSetup } from '../../games/ringo/setup';
import { BOT_NAMES, type ArenaBot, type Player } from './bots';
import { showProgress } from '../progress';
import { parseFlags, parseWholeNumber } from '../usage';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from './options';
import { afterBot, afterMove, findRingoBot, startGame, type GameState } from './real-game';
import { createMemory } from './retrograde/memory';
import { nameOf, withDependencies, type Tablebase } from './retrograde/tablebase';
import { memoryFor } from './retrograde/workspace';
import { parseAttackers } from './starts';
import { Distances, findNearMove } from './strategy';
import { tablebaseOf, type Values } from './values';

const HELP = `Usage: tavolo solve play <defender>... [--attackers N]... [--games 20] [--seed 1]

Plays the proof's strategy from the start against each defender, whose first two moves are random.
It exits with 1 unless every game is won. A defender is one of these bots:
${BOT_NAMES}

  --attackers N     6 or 7; by default both
  --games N         how many for each defender and number of attackers
${CACHE_HELP}`;

/** So that a bot that never errs does not play the same game every time. */
const RANDOM_PLIES = 4;

export async function playCommand(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(
    args,
    HELP,
    {
      ...CACHE_OPTION,
      ...SEED_OPTION,
      attackers: { type: 'string', multiple: true },
      games: { type: 'string', default: '20' },
    },
    'needed',
  );
  const count = parseWholeNumber('--games', flags.games, 1, 10_000);
  const pairings = parseAttackers(flags.attackers, [6, 7], 6).flatMap((attackers) =>
    operands.map((name) => {
      const bot = findRingoBot(name);
      const games = Array.from({ length: count }, (_, index) => {
        const seed = `${flags.seed}/${name}/${attackers}/${index}`;
        return new ProofGame({ attackers } as RingoSetup, bot, seed);
      });
      return { title: `${attackers} attackers against ${bot.name}`, games };
    }),
  );
  await playOut(
    pairings.flatMap(({ games }) => games),
    openValues(flags.cache),
  );

  for (const { title, games } of pairings) {
    const won = games.filter((game) => game.isWon).length;
    const plies = Math.max(...games.map(({ state }) => state.G.plies));
    const quiet = Math.max(...games.map((game) => game.longestQuietRun));
    console.log(
      `${title}: won ${won} of ${count}, in at most ${plies} plies, ${quiet} of them quiet in a row`,
    );
    if (won < count) process.exitCode = 1;
  }
}

/** One game of the strategy, as the attackers, against a bot. */
export class ProofGame {
  state: GameState;
  /** The most plies in a row that counted toward the fifty-move draw. */
  longestQuietRun = 0;

  private readonly opener: Player;
  private readonly defender: Player;

  constructor(setupData: RingoSetup, defender: ArenaBot, seed: string) {
    this.opener = findRingoBot('random').create(seed);
    this.defender = defender.create(seed);
    this.state = startGame(setupData);
  }

  get isOver(): boolean {
    return this.state.ctx.gameover !== undefined;
  }

  get isWon(): boolean {
    return this.state.G.finishedLegs[0]?.winner === 'attackers';
  }

  /** The tablebase that the game is in. */
  get tablebase(): Tablebase {
    return tablebaseOf(this.state.G.board, 'win') as Tablebase;
  }

  /** Plays until the game is over, or `attack` has no move to give. */
  async advance(attack: (game: ProofGame) => RingoMove | undefined): Promise<void> {
    while (!this.isOver) {
      const { state } = this;
      if (state.G.board.toMove === 'defenders') {
        this.state = await afterBot(
          state,
          state.G.plies < RANDOM_PLIES ? this.opener : this.defender,
        );
      } else {
        const move = attack(this);
        if (!move) return;
        this.state = afterMove(state, move);
      }
      this.longestQuietRun = Math.max(this.longestQuietRun, this.state.G.quietMoves.length);
    }
  }
}

/**
 * Plays all games to their end. Working out a tablebase's distances is slow, and no game returns to a
 * tablebase that it has left, so the games go through them together and each is done only once.
 */
export async function playOut(games: ProofGame[], values: Values): Promise<void> {
  const nearMove = ({ state }: ProofGame): RingoMove | undefined =>
    findNearMove(state.G.board, values);
  const tablebases = withDependencies(games.map((game) => game.tablebase)).toReversed();
  const memory = createMemory(Math.max(...tablebases.map(memoryFor)));
  const showDone = (): void =>
    showProgress(games.filter((game) => game.isOver).length, games.length);

  for (const game of games) await game.advance(nearMove);
  for (const tablebase of tablebases) {
    const isHere = (game: ProofGame): boolean =>
      !game.isOver && nameOf(game.tablebase) === nameOf(tablebase);
    const waiting = games.filter(isHere);
    if (waiting.length === 0) continue;
    const distances = new Distances(tablebase, memory, values.cache);
    const anyMove = (game: ProofGame): RingoMove | undefined =>
      nearMove(game) ?? (isHere(game) ? distances.bestStep(game.state.G.board) : undefined);
    for (const game of waiting) await game.advance(anyMove);
    showDone();
  }
}
