import { expect, test } from 'vitest';
import {
  COIN,
  contactWaypoint,
  reboundTo,
  STRIKER,
  strikerAt,
  strokeFor,
} from '../../../games/carrom/aim';
import { COIN_RADIUS, STRIKER_RADIUS } from '../../../games/carrom/geometry';
import { playStroke } from '../../../games/carrom/physics/play-stroke';
import { assignIds } from '../../../games/carrom/rack';
import { fromView } from '../../../games/carrom/seats';
import { describeStroke } from '../../../games/carrom/shots';
import { black, queen, start, straightPot, TAP, white } from './helpers';
import { LAYOUTS, strokeCase } from './layouts';

const FAR_RIGHT = { x: 347.75, y: 347.75, speed: 300 };
const NEAR_RIGHT = { x: 347.75, y: -347.75, speed: 700 };
const FAR_FRAME = { axis: 'y', sign: 1 };

const among = (pieces, pockets = 'real') => ({
  ...start({ pockets }),
  breakTries: 0,
  pieces: assignIds(pieces),
});
/** The stroke from `x` that sends `coin` to `goal`. */
const sending = (coin, goal, x = 0) =>
  strokeFor(x, contactWaypoint(coin, goal, strikerAt(x), STRIKER, {}));

function rebound(coin) {
  const contact = contactWaypoint(coin, NEAR_RIGHT, { x: 100, y: 350 }, STRIKER, {});
  return strokeFor(-100, reboundTo(contact, strikerAt(-100), FAR_FRAME, STRIKER_RADIUS, {}).image);
}

const [first, second] = [white(200, 130), white(270, 250)];
const straight = straightPot(0, 0.5, 1200);
const low = white(250, -150);
const behind = white(270, -320);
const high = white(100, 200);

test.each([
  [['straight'], [straight.coin], straight.stroke],
  [['cut'], [white(150, 250)], sending(white(150, 250), FAR_RIGHT)],
  [['back', 'straight'], [behind], sending(behind, NEAR_RIGHT)],
  [['rebound', 'straight'], [low], rebound(low)],
  [
    ['double', 'straight'],
    [high],
    sending(high, reboundTo(NEAR_RIGHT, high, FAR_FRAME, COIN_RADIUS, {}).image),
  ],
  [
    ['combination'],
    [first, second],
    sending(first, contactWaypoint(second, FAR_RIGHT, first, COIN, {})),
  ],
])('a pot is named %j, from every edge and with either pockets', (shots, pieces, stroke) => {
  for (const shooter of [0, 1, 2, 3]) {
    const kind = shooter % 2 ? 'black' : 'white';
    const turned = pieces.map((piece) => ({ kind, ...fromView(shooter, piece) }));
    const G = { ...among(turned, shooter < 2 ? 'real' : 'forgiving'), numPlayers: 4, shooter };
    const { shot, pots } = describeStroke(G, stroke);
    expect(pots[0].shots).toEqual(shots);
    expect(shot).toBe(shots[0]);
  }
});

test('a coin that knocks about in the corner before it drops is no double', () => {
  const { coin, stroke } = straightPot(0, 0.5, 2000, 0.2);
  expect(describeStroke(among([coin]), stroke)).toMatchObject({ shot: 'straight', rattled: [] });
});

test('a coin that comes back out has rattled, and names no stroke', () => {
  const { coin, stroke } = straightPot(0, 0.5, 4000);
  const { shot, rattled } = describeStroke(among([coin]), stroke);
  expect(shot).toBeUndefined();
  expect(rattled).toContain('white');
});

test('the queen names a stroke, and an opposing coin does not', () => {
  const { x, y } = straight.coin;
  expect(describeStroke(among([queen(x, y)]), straight.stroke).shot).toBe('straight');
  expect(describeStroke(among([black(x, y)]), straight.stroke).shot).toBeUndefined();
});

test('a break is one as soon as it touches the rack', () => {
  expect(describeStroke(start(), { x: 0, vx: 0, vy: 900 })).toMatchObject({
    shot: 'break',
    pots: [],
  });
  expect(describeStroke(start(), TAP).shot).toBeUndefined();
});

test('every coin that any stroke pockets has a name', () => {
  const names = new Set();
  for (const layout of Object.keys(LAYOUTS)) {
    for (let seed = 0; seed < 60; seed++) {
      const { pieces, stroke } = strokeCase(layout, seed);
      const { pots } = describeStroke(among(pieces), stroke);
      const { fell } = playStroke(pieces, 0, stroke, { pockets: 'real' });
      expect(pots.map(({ kind }) => kind)).toEqual(fell.filter((kind) => kind !== 'striker'));
      for (const { shots } of pots) names.add(shots[0]);
    }
  }
  expect(names).not.toContain(undefined);
  expect(names).toContain('glance');
});
