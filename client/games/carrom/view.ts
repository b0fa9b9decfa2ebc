import { Carrom } from '../../../games/carrom/game';
import { parseState } from '../../../games/carrom/parse-state';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import type { CarromState } from '../../../games/carrom/state';
import { type GameView, opaque } from '../contract';
import { Board } from './Board';
import { ScoreSheet, SeatBadge, Standing } from './Score';
import { explain, goal, narrate } from './text/narrate';
import { notate } from './text/notate';
import { problemText } from './text/problems';

export const carromView: GameView = opaque<CarromState>({
  game: Carrom as GameView<CarromState>['game'],
  parseState,
  Board,
  shape: 'with-controls',
  SeatBadge,
  Standing,
  ScoreSheet,
  notate,
  narrate,
  goal,
  explain,
  readPosition(text) {
    const parsed = parsePosition(text);
    return 'error' in parsed ? { error: problemText()(parsed.error) } : parsed;
  },
  writePosition: makePosition,
  loadRules: async () => (await import('./rules/Rules')).Rules,
  loadReview: async () => (await import('./review')).reviewView,
  loadLearning: async () => (await import('./learn')).learning,
  loadPractice: async () => (await import('./practice/Practice')).Practice,
});
