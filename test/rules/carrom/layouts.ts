// Seeded strokes on awkward layouts. Only exact arithmetic, so every engine makes the same ones.

import { strokeAlong } from '../../../games/carrom/aim';
import {
  BASELINE_Y,
  COIN_RADIUS,
  HALF_SURFACE,
  isFree,
  magnitude,
  POCKETS,
} from '../../../games/carrom/geometry';
import { assignIds, rack } from '../../../games/carrom/rack';
import { MAX_SPEED, nearestWithin, strikerSpans } from '../../../games/carrom/striker';
import { normal, seededRandom } from '../../../games/random';

const WIDTH = 2 * COIN_RADIUS;
const EDGE = HALF_SURFACE - COIN_RADIUS;

const pick = (items, random) => items[Math.floor(random() * items.length)];
const within = (limit, random) => limit * (2 * random() - 1);
const anywhere = (random) => ({ x: within(EDGE, random), y: within(EDGE, random) });

/** Up to 19 pieces, at those of the proposed spots that are free. */
function fill(random, propose) {
  const spots = [];
  const count = 3 + Math.floor(random() * 17);
  for (let tries = 0; tries < 150 && spots.length < count; tries++) {
    const spot = propose(spots, tries);
    if (isFree(spot, spots)) spots.push(spot);
  }
  const kindOf = (index) => (index === 0 ? 'queen' : index % 2 ? 'white' : 'black');
  return assignIds(spots.map((spot, index) => ({ ...spot, kind: kindOf(index) })));
}

function touching({ x, y }, random) {
  const [dx, dy] = [normal(random), normal(random)];
  const scale = WIDTH / magnitude(dx, dy);
  return { x: x + dx * scale, y: y + dy * scale };
}

export const LAYOUTS = {
  rack: (random) => rack(pick([0, 1, 2, 3], random)),
  scattered: (random) => fill(random, () => anywhere(random)),
  'touching cluster': (random) =>
    fill(random, (spots) => (spots[0] ? touching(pick(spots, random), random) : anywhere(random))),
  'against the frame': (random) =>
    fill(random, () => {
      const [along, across] = [WIDTH * Math.round(within(10, random)), pick([EDGE, -EDGE], random)];
      return random() < 0.3 ? { x: across, y: along } : { x: along, y: EDGE };
    }),
  'packed on the frame': (random) => {
    const left = within(EDGE, random);
    return fill(random, (_, index) => {
      const row = Math.floor(index / 5);
      const x = left - Math.sign(left) * WIDTH * ((index % 5) + (row % 2) / 2);
      return { x, y: EDGE - row * Math.sqrt(3) * COIN_RADIUS };
    });
  },
  'a file from the frame': (random) => {
    const x = Math.round(within(180, random));
    return fill(random, (_, index) => ({ x, y: EDGE - WIDTH * Math.min(index, 17) }));
  },
  'crowded corner': (random) => {
    const corner = pick(POCKETS, random);
    const near = (at) => Math.sign(at) * Math.min(EDGE, EDGE + 20 - 130 * random());
    return fill(random, () => ({ x: near(corner.x), y: near(corner.y) }));
  },
  'on the baseline': (random) =>
    fill(random, () => ({ x: within(150, random), y: BASELINE_Y + within(70, random) })),
};

export function strokeCase(layout, seed) {
  const random = seededRandom(`${layout}/${seed}`);
  for (;;) {
    const pieces = LAYOUTS[layout](random);
    const spans = strikerSpans(pieces, 0, 'simple');
    if (spans.length === 0) continue;
    const target = random() < 0.1 ? pick(POCKETS, random) : pick(pieces, random);
    // A quarter are dead straight, which makes impacts coincide.
    const error = random() < 0.25 ? 0 : 40;
    const x = nearestWithin(spans, error ? within(230, random) : target.x);
    const speed = MAX_SPEED * pick([1, random(), random(), random() * random() * random()], random);
    const dx = target.x - x + within(error, random);
    const dy = target.y - BASELINE_Y + within(error, random);
    return { pieces, stroke: strokeAlong(x, dx, dy, speed) };
  }
}
