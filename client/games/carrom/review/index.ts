import type { CarromState } from '../../../../games/carrom/state';
import type { ReviewView } from '../../review';
import { ReviewBoard } from './ReviewBoard';
import { text } from './text';
import { describe, explain, summarise } from './words';

export const reviewView: ReviewView<CarromState> = {
  Board: ReviewBoard,
  describe,
  explain,
  challenge: () => text().challenge,
  lineLabel: () => text().watchBest,
  summarise,
};
