import { parseState } from '../../../games/carrom/parse-state';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
import { sideOf } from '../../../games/carrom/seats';
import type { CarromState } from '../../../games/carrom/state';
import type { ViewParts } from '../contract';
import { Board } from './Board';
import { praise } from './drawing/Celebration';
import { boardName, ScoreSheet, SeatBadge, Standing } from './Score';
import { explain, narrate } from './text/narrate';
import { notate } from './text/notate';
import { problemText } from './text/problems';
import { teaching } from './text/teaching';

export const carromView: ViewParts<CarromState> = {
  parseState,
  Board,
  shape: 'with-controls',
  SeatBadge,
  Standing,
  ScoreSheet,
  hasScoreSheet: (G) => G.rules !== 'points',
  notate,
  writeHint: undefined,
  parts: {
    option: 'length',
    swapsSides: true,
    nameOf: boardName,
    startingSeatOf: (G, seat) =>
      G.rules === 'points' ? seat : `${sideOf(Number(seat) + G.breaker)}`,
  },
  narrate,
  ...teaching,
  praise,
  explain,
  readPosition(text) {
    const parsed = parsePosition(text);
    return 'error' in parsed ? { error: problemText()(parsed.error) } : parsed;
  },
  writePosition: makePosition,
  storedEntries: async () => (await import('./entries')).CARROM_ENTRIES,
};
