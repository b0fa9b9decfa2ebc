import type { Ctx, PlayerID, State } from 'boardgame.io';
import { MCTSBot } from 'boardgame.io/ai';
import { Ringo } from '../../games';
import { seededRandom } from '../../games/random';
import { LEVEL_SETTINGS } from '../../games/ringo/bot/strategy';
import { findBestMove, type RingoLevelSettings } from '../../games/ringo/bot/best-move';
import { FEATURES_ONLY } from '../../games/ringo/bot/estimator';
import type { RingoState } from '../../games/ringo/match';
import type { TableGame } from '../../games/traits';
import { playGame } from '../arena/play-game';
import { findBot } from '../../cli/solve/bots';
import { cpuMs, formatNumber } from '../harness/report';

const MCTS_ITERATIONS = 200;

/** Compares the speed of level 5 and boardgame.io's MCTSBot, on five positions of one game. */
export async function benchSearch(): Promise<void> {
  // Outside production boardgame.io checks every state, which would slow MCTSBot.
  process.env.NODE_ENV = 'production';
  const game = Ringo as TableGame;
  const bot = findBot(game, '3');
  const settings = { game, numPlayers: 2, setupData: {}, openingMoves: 4 };
  const { moves } = await playGame(settings, [bot, bot], 'bench');
  const states = [0, 1, 2, 3, 4].map(
    (sixth) => moves[Math.floor((sixth * moves.length) / 6)].before,
  );

  const speedWith = (levelSettings: RingoLevelSettings): Promise<number> =>
    positionsPerSecond(
      states,
      ({ G }) => findBestMove(G, levelSettings, seededRandom(1)).positions,
    );
  const speeds = {
    'Level 5': await speedWith(LEVEL_SETTINGS[5]),
    'Without networks': await speedWith({ ...LEVEL_SETTINGS[5], mix: FEATURES_ONLY }),
    MCTSBot: await positionsPerSecond(states, mctsPositions),
  };
  for (const [name, speed] of Object.entries(speeds)) {
    const perSecond = formatNumber(speed).padStart(9);
    const ratio = Math.round(speed / speeds.MCTSBot);
    console.log(`${name.padEnd(17)} ${perSecond} positions a second, ratio ${ratio}`);
  }
}

/** MCTSBot lists the moves of each position that it visits, in its tree and in its playouts. */
async function mctsPositions(state: State): Promise<number> {
  let positions = 0;
  const bot = new MCTSBot({
    game: Ringo,
    iterations: MCTS_ITERATIONS,
    seed: 1,
    enumerate(G: RingoState, ctx: Ctx, seat: PlayerID) {
      positions++;
      return Ringo.ai?.enumerate(G, ctx, seat) ?? [];
    },
  });
  await bot.play(state, state.ctx.currentPlayer);
  return positions;
}

/** Positions for each second of CPU, after one move to warm up. */
async function positionsPerSecond(
  states: State[],
  visit: (state: State) => number | Promise<number>,
): Promise<number> {
  await visit(states[0]);
  const start = cpuMs();
  let positions = 0;
  for (const state of states) positions += await visit(state);
  return (positions * 1000) / (cpuMs() - start);
}
