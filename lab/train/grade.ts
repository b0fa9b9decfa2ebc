/** `npm run grade`: how often a bot gets from a position what perfect play would. */

import { seededRandom } from '../../games/random';
import { decode } from '../../games/ringo/bot/move-codes';
import { WIN } from '../../games/ringo/bot/scores';
import { Search } from '../../games/ringo/bot/search';
import { WEIGHTS } from '../../games/ringo/bot/weights';
import { movesOf, type RingoState } from '../../games/ringo/match';
import { makePosition } from '../../games/ringo/notation';
import { applyMove, type Board, type RingoMove, type Side } from '../../games/ringo/rules';
import type { ArenaBot } from '../../cli/solve/bots';
import { showProgress } from '../../cli/progress';
import { parseFlags, parseWholeNumber } from '../../cli/usage';
import { drawBoards, gameBoards } from './boards';
import { CACHE_HELP, CACHE_OPTION, openValues, SEED_OPTION } from '../../cli/solve/options';
import { afterBot, afterMove, findRingoBot, startGame } from '../../cli/solve/real-game';
import { RINGS } from '../../cli/solve/retrograde/grid';
import { ALWAYS_EXACT } from '../../cli/solve/retrograde/tablebase';
import type { Values } from '../../cli/solve/values';

const HELP = `Usage: npm run grade -- <bot>... [--won 100] [--held 100] [--moves 20] [--seed 1]

Takes positions with up to five attackers from games between bots, none of which the network was
fitted to. Each bot of the arena that is named plays them for the side to move, against the tables.

  --won N           how many won positions; the bot must win the game
  --held N          how many drawn positions; the bot must not let them become lost
  --moves N         for how many of its moves a drawn position is played, unless the game ends
${CACHE_HELP}`;

/** How many plies the tablebases' side looks ahead, to choose among moves of equal value. */
const RESISTANCE_DEPTH = 3;

/** A result for one side. A loss is 0. */
const [DRAWN, WON] = [1, 2];

export async function gradeCommand(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(
    args,
    HELP,
    {
      ...CACHE_OPTION,
      ...SEED_OPTION,
      won: { type: 'string', default: '100' },
      held: { type: 'string', default: '100' },
      moves: { type: 'string', default: '20' },
    },
    'needed',
  );
  const bots = operands.map(findRingoBot);
  const moves = parseWholeNumber('--moves', flags.moves, 1, 10_000);
  const counts = {
    won: parseWholeNumber('--won', flags.won, 0, 100_000),
    held: parseWholeNumber('--held', flags.held, 0, 100_000),
  };
  const values = openValues(flags.cache);

  for (const [kind, result, limit] of [
    ['won', WON, Infinity],
    ['held', DRAWN, moves],
  ] as const) {
    const fits = (board: Board): boolean =>
      board.attackers.length + board.castle <= ALWAYS_EXACT &&
      resultFor(board.toMove, board, values) === result;
    const boards = drawBoards(
      gameBoards,
      fits,
      counts[kind],
      seededRandom(`${flags.seed}/${kind}`),
    );
    for (const bot of bots) {
      let kept = 0;
      for (const [index, board] of boards.entries()) {
        kept += Number(await keepsResult(values, board, bot, limit));
        showProgress(index + 1, boards.length, `${index + 1 - kept} errors`);
      }
      console.log(`${bot.name} ${kind} ${kept} of ${boards.length}`);
    }
  }
}

function resultFor(side: Side, board: Board, values: Values): number {
  const forAttackers = ['loss', 'draw', 'win'].indexOf(values.valueOf(board));
  return side === 'attackers' ? forAttackers : WON - forAttackers;
}

/** A game is broken off at the bot's first mistake, since perfect play would punish it. */
export async function keepsResult(
  values: Values,
  board: Board,
  entrant: ArenaBot,
  moves: number,
): Promise<boolean> {
  const side = board.toMove;
  const due = resultFor(side, board, values);
  const position = makePosition(board, RINGS);
  const bot = entrant.create(position);
  let state = startGame({ position });
  while (state.ctx.gameover === undefined && state.G.plies < 2 * moves) {
    const isBot = state.G.board.toMove === side;
    state = isBot ? await afterBot(state, bot) : afterMove(state, perfectMove(state.G, values));
    if (resultFor(side, state.G.board, values) < due) return false;
  }
  return due !== WON || state.G.finishedLegs[0]?.winner === side;
}

/** Of the moves with the best value, the one that a short search likes best, so that a lost side fights on. */
function perfectMove(G: RingoState, values: Values): RingoMove {
  const settings = {
    positions: 100_000,
    quiescence: true,
    drawScore: 0,
    weights: WEIGHTS,
  };
  const search = new Search(G, G.options, settings);
  const moves = movesOf(G);
  const rated = search.rootMoves().map((code) => {
    const { from, to } = decode(code);
    const move = moves.find((each) => each.from === from && each.to === to)!;
    const result = resultFor(G.board.toMove, applyMove(G.board, move), values);
    return { move, rating: 2 * WIN * result + search.scoreMove(code, RESISTANCE_DEPTH, -WIN, WIN) };
  });
  return rated.reduce((best, each) => (each.rating > best.rating ? each : best)).move;
}
