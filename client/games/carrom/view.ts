import { Carrom } from '../../../games/carrom/game';
import { parseState } from '../../../games/carrom/parse-state';
import { readPosition, writePosition } from '../../../games/carrom/position-text';
import type { CarromState } from '../../../games/carrom/state';
import { opaque, type GameView } from '../contract';
import { Board } from './Board';
import { explain, narrate, notate } from './text/narrate';
import { ScoreSheet, SeatBadge, Standing } from './Score';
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
    const reading = readPosition(text);
    return 'error' in reading ? { error: problemText()(reading.error) } : reading;
  },
  writePosition,
  loadRules: async () => (await import('./rules/Rules')).Rules,
});
