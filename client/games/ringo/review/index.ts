import type { RingoState } from '../../../../games/ringo/match';
import type { ReviewView } from '../../review';
import { ReviewBoard } from './ReviewBoard';
import { text } from './text';
import { describe, explain, summarise } from './words';

export const reviewView: ReviewView<RingoState> = {
  Board: ReviewBoard,
  explores: true,
  describe,
  explain,
  challenge: ({ board }) => text().challenge(board.toMove),
  summarise,
};
