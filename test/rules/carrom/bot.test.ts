import { describe, expect, test } from 'vitest';
import { createBot } from '../../../games/bots';
import { seatToMove } from '../../../games/carrom/board';
import { StrokeEvaluator } from '../../../games/carrom/bot/evaluator';
import { LEVEL_SETTINGS, settingsAt } from '../../../games/carrom/bot/levels';
import { carromStrategy } from '../../../games/carrom/bot/strategy';
import { checkMove } from '../../../games/carrom/checks';
import { place, strike } from '../../../games/carrom/play';
import { outcomeOf } from '../../../games/carrom/rulebook';
import { seededRandom } from '../../../games/random';
import { LEVELS, RUNGS } from '../../../games/strategy';
import { black, clientWith, FOUL, queen, start, TAP, white } from './helpers';

const choose = (G, level, seed = 0, steady = true) =>
  carromStrategy({ G }, { level, random: seededRandom(seed), steady }).args[0];
const played = (G, level, seed) => strike(G, choose(G, level, seed));

function playBoard(G, levels, seed) {
  const random = seededRandom(seed);
  while (!outcomeOf(G)) {
    const move = carromStrategy({ G }, { level: levels[seatToMove(G) % 2], random });
    expect(checkMove(G, move)).toBeUndefined();
    G = (move.name === 'place' ? place : strike)(G, move.args[0]);
  }
  return outcomeOf(G);
}

describe('a bot', () => {
  test.each([1, 2, 3, 4, 5])('of level %d takes a sure pot, from any seat', (level) => {
    const pieces = [queen(0, 0), white(310, 310), black(-310, -310), white(0, 40), black(0, -40)];
    const shooter = level % 4;
    const G = { ...start({ pieces }, 4), shooter };
    expect(played(G, level).shooter).toBe(shooter);
  });

  test('pots a coin behind its own baseline', () => {
    const G = start({ pieces: [white(-290, -320), black(0, 0)], queen: 'black' });
    expect(outcomeOf(played(G, 3))).toMatchObject({ winner: '0' });
  });

  test('finds a pot when a wall of coins shuts off every direct one', () => {
    const wall = Array.from({ length: 9 }, (_, index) => black(-120 + 50 * index, 150));
    const G = start({ pieces: [white(250, 300), ...wall], queen: 'black' });
    expect(outcomeOf(played(G, 5))).toMatchObject({ winner: '0' });
  });

  test.each(['simple', 'icf'])(
    'takes the queen before its last coin, and covers her: %s',
    (rules) => {
      const G = start({ rules, pieces: [queen(-100, 120), white(320, 320), black(0, 250)] });
      const pending = played(G, 4);
      expect(pending.queen).toBe('pending');
      expect(outcomeOf(played(pending, 4))).toMatchObject({ winner: '0', points: [4, 0] });
    },
  );

  test('does not follow a hanging coin into the pocket', () => {
    const G = start({ pieces: [white(331, -331), black(0, 0)], queen: 'white' });
    for (let seed = 0; seed < 6; seed++) {
      expect(strike(G, choose(G, 4, seed, false)).last.fell).toEqual(['white']);
    }
  });

  test('that gives up the turn values a coin left in the opponent’s way', () => {
    const nudge = { x: -120, vx: -345, vy: -150 };
    const [blocking, idle] = [-300, 300].map((x) => {
      const G = start({ pieces: [white(-200, -290), black(x, -325)], queen: 'black' });
      expect(strike(G, nudge).last.fell).toEqual([]);
      return new StrokeEvaluator(G, G.pieces).evaluate(nudge);
    });
    expect(blocking).toBeGreaterThan(2 * idle);
  });

  test('tells a harmless miss from a striker sent straight into a pocket', () => {
    const G = start({ pieces: [queen(0, 0), white(0, 200), black(0, 100)] });
    const evaluator = new StrokeEvaluator(G, G.pieces);
    expect(evaluator.evaluate(TAP)).toBeGreaterThan(evaluator.evaluate(FOUL));
  });

  test('places a due in the cluster, not in the open', () => {
    const cluster = [queen(-40, 45), black(-75, 0), black(-70, 70), black(-45, -50)];
    const G = strike(start({ rules: 'icf', pieces: [...cluster, white(300, 300)] }), FOUL);
    for (let seed = 0; seed < 4; seed++) expect(choose(G, 4, seed).x).toBeLessThan(0);
  });
});

describe('the levels', () => {
  const random = seededRandom(1);

  test('aim better and search longer with each step', () => {
    const steps = RUNGS.map((level) => settingsAt(level, random));
    for (const [index, { aimError, work }] of steps.slice(1).entries()) {
      expect(aimError.degrees).toBeLessThan(steps[index].aimError.degrees);
      expect(aimError.speed).toBeLessThan(steps[index].aimError.speed);
      expect(work).toBeGreaterThan(steps[index].work);
    }
    for (const level of LEVELS) expect(settingsAt(level, random)).toEqual(LEVEL_SETTINGS[level]);
  });

  test('think of indirect shots on a growing share of their moves', () => {
    for (const level of [2.25, 2.75]) {
      const moves = Array.from({ length: 1000 }, () => settingsAt(level, random));
      expect(moves.filter((move) => move.advanced).length / 1000).toBeCloseTo(level - 2, 1);
    }
  });
});

describe('level 5', () => {
  const racked = start();
  const breaks = Array.from({ length: 4000 }, (_, seed) => choose(racked, 5, seed, false));
  const deviation = (values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  };

  test('errs by about 0.125° and 2%', () => {
    const intended = choose(racked, 5);
    const degrees = breaks.map(({ vx, vy }) => (Math.atan2(vy, vx) * 180) / Math.PI);
    const speeds = breaks.map(
      ({ vx, vy }) => Math.hypot(vx, vy) / Math.hypot(intended.vx, intended.vy),
    );
    expect(deviation(degrees) / 0.125).toBeCloseTo(1, 1);
    expect(deviation(speeds) / 0.02).toBeCloseTo(1, 1);
  });

  test('keeps the turn with most of its breaks', () => {
    const kept = breaks.slice(0, 200).filter((stroke) => strike(racked, stroke).shooter === 0);
    expect(kept.length / 200).toBeGreaterThan(0.55);
  });
});

test('level 3 beats level 1 with legal moves, in singles and doubles, by both rules', () => {
  const boards = [
    start({ rules: 'simple' }, 4),
    start({ rules: 'icf' }, 2),
    start({ rules: 'icf' }, 4),
  ];
  expect(boards.map((G, seed) => playBoard(G, [1, 3], seed).winner)).toEqual(['1', '1', '1']);
});

test('a seed repeats a bot’s move, and another seed does not', async () => {
  const state = clientWith({}).getState();
  const moves = await Promise.all(
    [1, 1, 2].map((seed) => createBot('carrom', { level: 2, seed }).play(state, '0')),
  );
  expect(moves[0]).toEqual(moves[1]);
  expect(moves[0]).not.toEqual(moves[2]);
});
