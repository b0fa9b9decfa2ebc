// Every engine must give these strokes the same bits. Node, workerd and Chromium each run this.

import type { Physics } from '../../../games/carrom/geometry';
import { traceStroke } from '../../../games/carrom/physics/trace';
import { LAYOUTS, strokeCase } from './layouts';

/** A change to the physics changes these, and how strokes that are already stored are shown. */
export const STROKE_HASHES: [Physics, string][] = [
  [{}, '982e8cfd'],
  [{ pockets: 'real' }, '516ae470'],
  [{ spin: true }, 'a3ea38cd'],
  [{ pockets: 'real', spin: true }, 'ea08c67b'],
];

const STROKES_A_LAYOUT = 50;

/** FNV-1a over the time, place and speed of every piece at every event. */
export function hashStrokes(physics?: Physics): string {
  const bytes = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  for (const layout of Object.keys(LAYOUTS)) {
    for (let seed = 0; seed < STROKES_A_LAYOUT; seed++) {
      const { pieces, stroke } = strokeCase(layout, seed);
      const segments = traceStroke(pieces, 0, stroke, physics).paths.flatMap(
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
