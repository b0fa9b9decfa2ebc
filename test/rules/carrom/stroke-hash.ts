// Every engine must give these strokes the same bits. Node, workerd and Chromium each run this.

import type { Pockets } from '../../../games/carrom/geometry';
import { traceStroke } from '../../../games/carrom/physics/trace';
import { LAYOUTS, strokeCase } from './layouts';

/** A change to the physics changes this, and how strokes that are already stored are shown. */
export const STROKE_HASH = '982e8cfd';
/** The same strokes, with real pockets. */
export const REAL_POCKETS_HASH = '516ae470';

const STROKES_A_LAYOUT = 50;

/** FNV-1a over the time, place and speed of every piece at every event. */
export function hashStrokes(pockets?: Pockets): string {
  const bytes = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  for (const layout of Object.keys(LAYOUTS)) {
    for (let seed = 0; seed < STROKES_A_LAYOUT; seed++) {
      const { pieces, stroke } = strokeCase(layout, seed);
      const segments = traceStroke(pieces, 0, stroke, pockets).paths.flatMap(
        (path) => path.segments,
      );
      for (const value of segments.flatMap(({ time, x, y, speed }) => [time, x, y, speed])) {
        bytes.setFloat64(0, value);
        for (let at = 0; at < 8; at++) hash = Math.imul(hash ^ bytes.getUint8(at), 0x01000193);
      }
    }
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
