// The search for Carrom's prepared breaks. A break is chaotic, so the good ones are narrow peaks that
// the bot's own candidates rarely find. This search scatters strokes over the whole rack, and then
// climbs from the best.

import { strokeAlong } from '../../games/carrom/aim';
import { shootersSpans } from '../../games/carrom/board';
import { applyError, topSpeed, trialErrorSamples } from '../../games/carrom/bot/aim-error';
import { LEVEL_SETTINGS } from '../../games/carrom/bot/levels';
import { BASELINE_Y, type Physics, POCKET_KINDS } from '../../games/carrom/geometry';
import { pocketedKinds, Simulator } from '../../games/carrom/physics/simulator';
import { startMatch } from '../../games/carrom/setup';
import { nearestWithin, type Stroke } from '../../games/carrom/striker';
import { normal, seededRandom } from '../../games/random';
import { formatPercent } from '../harness/report';

const { aimError } = LEVEL_SETTINGS[5];
const SCATTERED = 200_000;
const CLIMBS = 4;
const VARIED = 4000;
/** Each round tries the strokes this often in all, and keeps so many. */
const ROUNDS = [
  { trials: 1, kept: 25_000 },
  { trials: 3, kept: 2000 },
  { trials: 15, kept: 300 },
  { trials: 63, kept: 60 },
  { trials: 511, kept: 20 },
];
/** A softer break leaves the rack too tight to run out from. */
const LEAST_SPEED = 2800;

interface Entry {
  x: number;
  /** Radians to the right of the rack's centre. */
  angle: number;
  speed: number;
  trials: number;
  pots: number;
}

function strokeOf({ x, angle, speed }: Entry): Stroke {
  const bearing = Math.atan2(-x, -BASELINE_Y) + angle;
  const within = Math.min(Math.max(speed, LEAST_SPEED), topSpeed(aimError));
  return strokeAlong(x, Math.sin(bearing), Math.cos(bearing), within);
}

/** The break that most often pockets white coins and nothing else, with level 5's errors. */
function bestBreak(physics: Physics): Entry {
  // The federation allows the fewest places for the striker.
  const G = startMatch({ ...physics, rules: 'icf' }, 2);
  const spans = shootersSpans(G);
  const random = seededRandom('break');
  const simulator = new Simulator();
  const played = { x: 0, vx: 0, vy: 0 };

  function narrow(entries: Entry[]): Entry[] {
    for (const { trials, kept } of ROUNDS) {
      for (const entry of entries) {
        for (; entry.trials < trials; entry.trials++) {
          applyError(strokeOf(entry), aimError, trialErrorSamples()[entry.trials], played);
          simulator.run(G.pieces, played, G);
          const fell = pocketedKinds(simulator, G.pieces);
          if (fell.length > 0 && fell.every((kind) => kind === 'white')) entry.pots++;
        }
      }
      entries = entries.toSorted((a, b) => b.pots / b.trials - a.pots / a.trials).slice(0, kept);
    }
    return entries;
  }

  const entryOf = (x: number, angle: number, speed: number): Entry => ({
    x: nearestWithin(spans, x),
    angle,
    speed,
    trials: 0,
    pots: 0,
  });
  // The rack is symmetrical, so the left half of the baseline is enough.
  let best = narrow(
    Array.from({ length: SCATTERED }, () =>
      entryOf(-230 * random(), 0.8 * (random() - 0.5), LEAST_SPEED + 1000 * random()),
    ),
  );
  for (let climb = 0; climb < CLIMBS; climb++) {
    const varied = Array.from({ length: VARIED }, (_, index) => {
      const { x, angle, speed } = best[index % best.length];
      return entryOf(
        x + 4 * normal(random),
        angle + 0.003 * normal(random),
        speed + 100 * normal(random),
      );
    });
    best = narrow([...best, ...varied]);
  }
  return best[0];
}

export function findBreaks(): void {
  for (const spin of [true, false]) {
    for (const pockets of POCKET_KINDS) {
      const entry = bestBreak({ pockets, spin });
      console.log({ pockets, spin }, strokeOf(entry), formatPercent(entry.pots / entry.trials));
    }
  }
}
