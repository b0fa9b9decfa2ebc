import { describe, expect, test } from 'vitest';
import { distance, isFree } from '../../../games/carrom/geometry';
import { rack } from '../../../games/carrom/rack';
import { edgeOf, fromView, toView } from '../../../games/carrom/seats';
import { isInPlacingRing, nearestPlacing, spotNearestCentre } from '../../../games/carrom/spots';
import { isWithin, markedSpans, nearestWithin, strikerSpans } from '../../../games/carrom/striker';
import { seededRandom } from '../../../games/random';
import { LAYOUTS } from './layouts';

const CENTRE = { x: 0, y: 0 };

test('the rack has the queen, six alternating coins, six black and six white, in a white Y', () => {
  const pieces = rack(0);
  const rings = {};
  for (const piece of pieces) {
    const ring = `${piece.kind} at ${(distance(piece, CENTRE) / 31.8).toFixed(4)}`;
    rings[ring] = (rings[ring] ?? 0) + 1;
  }
  expect(rings).toEqual({
    'queen at 0.0000': 1,
    'white at 1.0000': 3,
    'black at 1.0000': 3,
    'black at 1.7321': 6,
    'white at 2.0000': 6,
  });
  const arms = pieces.filter((piece) => piece.kind === 'white' && distance(piece, CENTRE) < 32);
  expect(arms.map(({ x, y }) => Math.round((Math.atan2(y, x) * 180) / Math.PI))).toEqual([
    150, -90, 30,
  ]);
  expect(pieces.every((piece, index) => isFree(piece, pieces.slice(0, index)))).toBe(true);
});

test('seats sit south, east, north and west, or south and north', () => {
  const rightHand = { x: 1, y: -5 };
  const seen = (numPlayers) =>
    Array.from({ length: numPlayers }, (_, seat) => fromView(edgeOf(seat, numPlayers), rightHand));
  expect(seen(4)).toEqual([rightHand, { x: 5, y: 1 }, { x: -1, y: 5 }, { x: -5, y: -1 }]);
  expect(seen(2)).toEqual([rightHand, { x: -1, y: 5 }]);
  for (const edge of [0, 1, 2, 3]) {
    expect(toView(edge, fromView(edge, rightHand))).toEqual(rightHand);
    expect(fromView(edge, CENTRE)).toStrictEqual(CENTRE);
  }
});

describe('the striker', () => {
  test('snaps off a half-covered circle to the nearer side', () => {
    const spans = markedSpans('icf');
    const snapped = [50, 190, 205, -999].map((x) => nearestWithin(spans, x));
    expect(snapped).toEqual([50, 182.55, 214.35, -222.3]);
  });

  test('may stand exactly where it overlaps nothing', () => {
    const random = seededRandom('spans');
    for (let layout = 0; layout < 30; layout++) {
      const seen = LAYOUTS['on the baseline'](random);
      const edge = layout % 4;
      const spans = strikerSpans(
        seen.map((piece) => fromView(edge, piece)),
        edge,
        'simple',
      );
      const places = Array.from({ length: 365 }, (_, step) => step - 182);
      const clear = (x) => seen.every((piece) => distance(piece, { x, y: -252.6 }) >= 36.55);
      expect(places.filter((x) => isWithin(spans, x))).toEqual(places.filter(clear));
    }
  });
});

test('no free spot on a fine grid is nearer than the one found', () => {
  const random = seededRandom('spots');
  const near = () => ({ x: 170 * (random() - 0.5), y: 170 * (random() - 0.5) });
  const grid = Array.from({ length: 71 * 71 }, (_, index) => ({
    x: 2 * (index % 71) - 70,
    y: 2 * Math.floor(index / 71) - 70,
  }));
  for (let layout = 0; layout < 30; layout++) {
    const pieces = Array.from({ length: 1 + (layout % 10) }, near);
    const free = grid.filter((spot) => isFree(spot, pieces));
    const least = (spots, wanted) => Math.min(...spots.map((spot) => distance(spot, wanted)));

    const central = spotNearestCentre(pieces);
    expect(isFree(central, pieces)).toBe(true);
    expect(distance(central, CENTRE)).toBeLessThanOrEqual(least(free, CENTRE));

    const wanted = near();
    const placed = nearestPlacing(pieces, wanted);
    expect(isFree(placed, pieces) && isInPlacingRing(placed)).toBe(true);
    expect(distance(placed, wanted)).toBeLessThanOrEqual(
      least(free.filter(isInPlacingRing), wanted),
    );
  }
});
