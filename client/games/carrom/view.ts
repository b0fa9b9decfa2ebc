import { Carrom } from '../../../games/carrom/game';
import { parseState } from '../../../games/carrom/parse-state';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import type { CarromState } from '../../../games/carrom/state';
import { type GameView, opaque } from '../contract';
import { Board } from './Board';
import { ScoreSheet, SeatBadge, Standing } from './Score';
import { explain, narrate, notate } from './text/narrate';
import { problemText } from './text/problems';

export const carromView: GameView = opaque<CarromState>({
  game: Carrom as GameView<CarromState>['game'],
  parseState,
  Board,
  SeatBadge,
  Standing,
  ScoreSheet,
  notate,
  narrate,
  explain,
  readPosition(text) {
    const parsed = parsePosition(text);
    return 'error' in parsed ? { error: problemText()(parsed.error) } : parsed;
  },
  writePosition: makePosition,
  loadRules: async () => (await import('./rules/Rules')).Rules,
});
