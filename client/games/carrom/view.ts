import { colourOf } from '../../../games/carrom/board';
import { parseState } from '../../../games/carrom/parse-state';
import { makePosition, parsePosition } from '../../../games/carrom/position-text';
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
  notate,
  writeHint: undefined,
  parts: {
    option: 'length',
    swapsSides: true,
    nameOf: boardName,
    startingSeatOf: (G, seat) => (colourOf(G, Number(seat)) === 'white' ? '0' : '1'),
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
