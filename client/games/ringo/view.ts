import { readOutcome } from '../../../games/outcome';
import {
  findMove,
  legJustEnded,
  type RingoState,
  seatOf,
  sideOf,
  toGameMove,
} from '../../../games/ringo/match';
import { makeMoveList, parseMoveList } from '../../../games/ringo/move-list';
import { makeMove, makePosition } from '../../../games/ringo/notation';
import { parseState } from '../../../games/ringo/parse-state';
import { makeSetup, parseSetup } from '../../../games/ringo/setup';
import type { ViewParts } from '../contract';
import { RingoBoard } from './RingoBoard';
import { ScoreSheet, SeatBadge, Standing } from './Status';
import { commentary, explain, narrate } from './text/commentary';
import { explainListProblem, explainSetupProblem } from './text/parse-problems';
import { teaching } from './text/teaching';

export const ringoView: ViewParts<RingoState> = {
  parseState,
  Board: RingoBoard,
  SeatBadge,
  Standing,
  ScoreSheet,
  hasScoreSheet: (G) => G.options.legs > 1,
  notate: ({ G }) => (G.lastMove ? makeMove(G.lastMove) : ''),
  writeHint: undefined,
  allowsPremove: ({ G }, { args: [from, to] }) => !('code' in findMove(G, from, to)),
  // A fair match counts the moves of one side, so a move and its reply share a number.
  numberOf: ({ G }) => legJustEnded(G)?.moves ?? Math.ceil(G.plies / 2),
  parts: {
    option: 'legs',
    swapsSides: true,
    nameOf: (G) => (G.options.legs > 1 ? commentary().leg(G.leg) : undefined),
    startingSeatOf: (G, seat) => seatOf(sideOf(seat, G.leg), 1),
  },
  narrate,
  ...teaching,
  explain,

  readPosition(position) {
    const parsed = parseSetup({ position });
    if ('error' in parsed) return { error: explainSetupProblem(parsed.error) };
    return { value: makeSetup(parsed.value) };
  },
  writePosition: (G) => makePosition(G.board, G.options.rings),

  moveList: {
    // A list starts with a leg. One leg may start from any position, but a fair match only as a whole.
    canWrite: ([{ G, ctx }]) =>
      ctx.gameover === undefined && (G.options.legs === 1 || (G.leg === 1 && G.plies === 0)),
    write(steps) {
      const moves = steps.flatMap(({ G, move }) => (move && G.lastMove ? [G.lastMove] : []));
      const { options, board, plies } = steps[0].G;
      const position = plies === 0 ? options.position : makePosition(board, options.rings);
      return makeMoveList({ ...options, position }, moves, readOutcome(steps.at(-1)!.ctx));
    },
    read(text) {
      const parsed = parseMoveList(text);
      if ('error' in parsed) return { error: explainListProblem(parsed.error) };
      const { setupData, moves, ending } = parsed.value;
      return { value: { setupData, moves: moves.map(toGameMove), ending } };
    },
  },
};
