// What a review of Carrom says is read back from its English, and checked against the rules and the
// simulator alone.
import { describe, expect, test } from 'vitest';
import { explain, idea, summarise } from '../../client/games/carrom/review';
import { secondMoveOf } from '../../client/games/carrom/review/marks';
import { rulesText } from '../../client/games/carrom/rules/text';
import { review } from '../../games/analysis';
import { strokeFor } from '../../games/carrom/aim';
import { carromAnalyst } from '../../games/carrom/analysis';
import type { CarromComment } from '../../games/carrom/analysis/tally';
import { colourOf, shootersEdge } from '../../games/carrom/board';
import { checkMove } from '../../games/carrom/checks';
import { countOf, distance, otherColour } from '../../games/carrom/geometry';
import { traceStroke } from '../../games/carrom/physics/trace';
import { isPot, leave, strike } from '../../games/carrom/play';
import { makePosition, parsePosition } from '../../games/carrom/position-text';
import { DRILLS } from '../../games/carrom/practice/drill';
import type { CarromState, LastStroke } from '../../games/carrom/state';
import { unwrap } from '../../games/parse';
import { normal, seededRandom } from '../../games/random';
import { playBoard } from '../../lab/train/carrom-race';
import { black, FOUL, queen, start, straightPot, white } from '../rules/carrom/helpers';

const PIECES = { 'a white coin': 'white', 'a black coin': 'black', 'the queen': 'queen' };
const COLOURS = { green: 'better', blue: 'corrected', purple: 'reply' };

const ERRORS = String.raw`(?:([\d.]+)° too far (left|right))?(?: and )?(?:too (soft|hard))?`;

const moveOf = (stroke) => ({ name: 'strike', args: [stroke] });
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const bearingOf = ({ vx, vy }) => (Math.atan2(vx, vy) * 180) / Math.PI;
const after = (G, stroke) => strike(G, stroke) as CarromState & { last: LastStroke };
const pots = (G, stroke) => !checkMove(G, moveOf(stroke)) && isPot(strike(G, stroke));

function turned(stroke, toTheRight: number, speed = speedOf(stroke)) {
  const bearing = ((bearingOf(stroke) + toTheRight) * Math.PI) / 180;
  return { x: stroke.x, vx: speed * Math.sin(bearing), vy: speed * Math.cos(bearing) };
}

/**
 * Whether a stroke pots between so many times in ten with a club player's errors, by random tries of
 * the test's own. A few tries are enough to agree, but it takes many to disagree.
 */
function potsInTen(G, stroke, least: number, most: number): boolean {
  const random = seededRandom('tries');
  const speed = () => Math.min(3999, speedOf(stroke) * (1 + 0.08 * normal(random)));
  return [30, 1000].some((length) => {
    const tries = Array.from({ length }, () => turned(stroke, 1.25 * normal(random), speed()));
    const rate = (10 * tries.filter((each) => isPot(strike(G, each))).length) / length;
    return least <= rate && rate <= most;
  });
}

/** For each form of sentence, whether it is true, given what its pattern captured. */
function checksFor(G, played, { comment, before }) {
  const next = after(G, played);
  const { fell, verdict } = next.last;
  const own = colourOf(G, G.shooter);
  const other = otherColour(own);
  const fallen = (kind) => fell.filter((each) => each === kind).length;
  const lastFell = (kind) => fallen(kind) === countOf(G.pieces, kind);
  const queenIsBack = next.queen === 'on-table' && countOf(next.pieces, 'queen') === 1;
  const onTable = (kind) => countOf(next.pieces, kind) + countOf(next.placings, kind);
  const goesFor = (state, stroke, piece, rate) =>
    pots(state, stroke) &&
    (!piece || after(state, stroke).last.fell.includes(PIECES[piece])) &&
    potsInTen(state, stroke, Number(rate) - 2, Number(rate) + 2);

  function isLeastCorrection(degrees = '0', side?: string, power?: string) {
    const { stroke } = comment.nearby.correction;
    const turn = (side === 'left' ? 1 : -1) * Number(degrees);
    const speed = speedOf(stroke);
    const pace = Math.sign(Math.round(speed - speedOf(played)));
    const hasSparePart =
      side && power && (pots(G, turned(played, turn)) || pots(G, turned(played, 0, speed)));
    const said = turned(played, turn, speed);
    return (
      pots(G, stroke) &&
      !isPot(next) &&
      stroke.x === played.x &&
      Math.hypot(said.vx - stroke.vx, said.vy - stroke.vy) < 1 &&
      pace === (power ? { soft: 1, hard: -1 }[power] : 0) &&
      !hasSparePart
    );
  }

  return Object.entries({
    'The last coin fell before the queen, which loses the board': () =>
      lastFell(own) &&
      G.queen === 'on-table' &&
      !fallen('queen') &&
      verdict.ending.winner === other,
    'A last coin fell before the queen was covered, so it returns': () =>
      queenIsBack && [own, other].some((kind) => lastFell(kind) && onTable(kind) > 0),
    'The queen fell before any own coin, so she returns': () =>
      fallen('queen') && !G.opened[own] && !fallen(own) && queenIsBack,
    'The queen fell while a due was owed, so she returns': () =>
      fallen('queen') && G.dues[own] > 0 && queenIsBack,
    'The other side’s last coin fell, which loses the board': () =>
      lastFell(other) && verdict.ending.winner === other,
    'An opposing coin fell too, which ends the turn': () =>
      G.rules === 'simple' &&
      fallen(other) < fell.length &&
      fallen(other) &&
      next.shooter !== G.shooter,
    'An opposing coin fell, and stays down': () =>
      G.rules !== 'points' && onTable(other) < countOf(G.pieces, other),
    'The striker went in, which is a foul': () => fallen('striker'),
    'With no cover, the queen returns': () => G.queen === 'pending' && queenIsBack,
    'It rattled out': () =>
      traceStroke(G.pieces, shootersEdge(G), played, G).paths.some(
        ({ id, rattles, drop }) => id === comment.nearby.pot.id && rattles.length > 0 && !drop,
      ),
    [`It was ${ERRORS}, on a shot that (?:pots (\\d+) in 10|seldom pots)`]: (
      degrees,
      side,
      power,
      rate = '0',
    ) =>
      isLeastCorrection(degrees, side, power) &&
      potsInTen(G, comment.nearby.correction.stroke, 0, Number(rate) + 2),
    'No easy pot lies along this line': () =>
      [-2, 0, 2].every((turn) => potsInTen(G, turned(played, turn), 0, 4)),
    'There was no easy pot here': () => potsInTen(G, before.best.args[0], 0, 6),
    [`It was ${ERRORS}. Corrected, it pots`]: isLeastCorrection,
    'The best shot (?:goes for (.+) and )?pots (\\d+) in 10': (piece, rate) =>
      goesFor(G, before.best.args[0], piece, rate),
    'This sets (.+) up for the next player, whose shot pots (\\d+) in 10': (piece, rate) =>
      next.shooter !== G.shooter &&
      goesFor(next, comment.gift.stroke, piece, rate) &&
      G.pieces.every((each) => distance(each, comment.gift.piece) > 0),
  });
}

/** The words without their colours, which must be those of the stroke that is drawn. */
function withoutColours(G, judged, marks): string {
  const words = explain(judged, G, marks) ?? '';
  const drawn = secondMoveOf(G, marks);
  return words.replace(/(Corrected)?, in (green|blue|purple),/g, (_, lead, colour) => {
    expect(drawn?.kind, words).toBe(COLOURS[colour]);
    expect(pots(drawn!.G, drawn!.move.args[0]), words).toBe(true);
    return lead ? `${lead},` : '';
  });
}

const seen = new Set<string>();

/** Checks all that is said of a stroke, as the match's move and as a failed try, and returns it. */
function checkWords(G, judged): string {
  const [played] = judged.move.args;
  const asTry = { played: judged.move, comment: judged.comment };
  const words = withoutColours(G, judged, { ...asTry, better: judged.before.best });
  expect(withoutColours(G, judged, asTry)).toBe(words);
  expect(explain(judged, G, {}) ?? '').toBe(words);

  const where = `${makePosition(G)} ${JSON.stringify(played)}: ${words}`;
  for (const sentence of words.split(/\.(?: (?!Corrected)|$)/).filter(Boolean)) {
    const [held] = checksFor(G, played, judged).flatMap(
      ([form, isTrue]: [string, (...parts: string[]) => unknown]) => {
        const parts = new RegExp(`^${form}$`).exec(sentence)?.slice(1);
        if (parts) seen.add(form);
        return parts ? [isTrue(...parts)] : [];
      },
    );
    expect(held, `${sentence} in ${where}`).toBeTruthy();
  }
  if (!judged.idea) return words;
  const { lesson, practice } = idea(judged.idea, judged)!;
  expect(rulesText().lessons).toHaveProperty(lesson!.split('#')[1]);
  expect(DRILLS.map(({ id }) => `/practice/carrom/${id}`)).toContain(practice);
  expect(words, where).not.toBe('');
  return words;
}

const STROKES = Number(process.env.CARROM_STROKES ?? 26);
const GAMES = [
  [{}, 2],
  [{ pockets: 'real', handicap: '5-9' }, 2],
  [{ spin: true }, 4],
  [{ rules: 'icf', pockets: 'real', spin: true }, 2],
  [{ rules: 'icf', length: 'game' }, 4],
  [{ rules: 'points', target: 100 }, 2],
  [{ rules: 'points', spin: true }, 3],
  [{ rules: 'points', pockets: 'real' }, 4],
] as const;

test(`every sentence is true, of ${STROKES} moves under each of ${GAMES.length} sets of rules`, () => {
  for (const [setup, players] of GAMES) {
    for (let board = 0, left = STROKES; left > 0; board++) {
      // The end of each board, where most of the rules come into play.
      const states = playBoard(start(setup, players), 1 + (board % 2) / 2, `review ${board}`).slice(
        -14,
      );
      // A shallow search errs often, which must not make a sentence false.
      const known = new Map();
      const evaluate = (G) =>
        known.get(G) ?? known.set(G, carromAnalyst.evaluate(G, 'line')).get(G);
      for (const [index, next] of states.slice(1).entries()) {
        left--;
        if (next.last?.move !== 'strike') continue;
        const [G, move] = [states[index], moveOf(next.last.stroke)];
        const before = evaluate(G);
        const judged = { ...carromAnalyst.judge({ G, move, next }, evaluate), move, before };
        checkWords(G, judged);
        expect(judged.bySide!.reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
        const fall = Math.max(0, before.chance - judged.chance);
        const isClean = isPot(next) && !judged.comment.breach;
        expect(judged.loss ?? fall).toBeCloseTo(isClean ? 0 : fall);
      }
    }
  }
  expect(seen.size).toBeGreaterThanOrEqual(8);
}, 600_000);

function judged(G, stroke) {
  const ctx = { numPlayers: G.numPlayers };
  const steps = [
    { G, ctx },
    { G: strike(G, stroke), ctx, move: moveOf(stroke) },
  ];
  const [move] = review({ game: 'carrom', steps } as never).moves;
  const comment = move.comment as CarromComment;
  return { ...move, comment, words: checkWords(G, move) };
}
const from = (position: string, setup = {}) =>
  start({ ...unwrap(parsePosition(position)), ...setup });

describe('a broken rule', () => {
  const contact = { x: 274.15, y: 274.15, speed: 400 };
  /** It pots the piece at (300, 300). */
  const POT = strokeFor(182, contact);

  test.for([
    ['q-260_250w300_300b100_0b-100_0', 'icf', 'white', 'The last coin fell before the queen'],
    ['q-260_250w300_300b100_0b-100_0', 'simple', 'white', 'A last coin fell before the queen'],
    ['q300_300w0_200w-50_200w-100_200b-100_0*coins-w3', 'icf', 'queen', 'before any own coin'],
    ['q300_300w0_200w-50_200w-100_200b-100_0*coins-w3*due-w1', 'icf', 'queen', 'a due was owed'],
    ['q-260_250b300_300w100_0w-100_0', 'icf', 'black', 'The other side’s last coin fell'],
  ])('is named in %s under %s', ([position, rules, kind, words]) => {
    const G = from(position, { rules, pockets: 'real' });
    const move = judged(G, POT);
    expect(move.words).toContain(words);
    expect(move.comment.idea).toBe(kind === 'black' ? 'opposing-coin' : 'queen');
    expect(summarise([move])).toContain(kind === 'black' ? 'Pots 0/1' : 'Pots 1/1');
  });
});

describe('a miss', () => {
  const others = [white(-250, 100), black(-100, 250), black(-200, 200), queen(-150, 0)];

  function shot(degrees: number, speed = 1300, setup = {}) {
    const { coin, stroke } = straightPot(100, 0.6, speed, degrees);
    return judged(start({ pieces: [white(coin.x, coin.y), ...others], ...setup }), stroke);
  }

  test.for([-1.5, 2])('of a straight pot by %d° is put down to aim', (degrees) => {
    const move = shot(degrees);
    expect(Math.abs(move.comment.nearby.correction.degrees - degrees)).toBeLessThan(0.25);
    expect(idea(move.idea, move)).toMatchObject({
      name: 'Aim',
      practice: '/practice/carrom/straight-1',
    });
  });

  test('with a true aim is put down to pace', () => {
    expect(shot(0, 750)).toMatchObject({
      idea: 'pace',
      words: 'It was too soft. Corrected, it pots.',
    });
    expect(shot(0.3, 3900, { pockets: 'real' }).words).toMatch(/^It rattled out. It was too hard/);
  });

  test('at nothing is put down to the choice, and a foul to the striker', () => {
    expect(shot(40).idea).toBe('choice');
    expect(judged(start({ pieces: others }), FOUL).idea).toBe('striker');
  });

  test('that knocks an opposing coin off the frame, towards a pocket, is put down to the leave', () => {
    const move = judged(from('w0_354b0_-354*covered-w'), { x: -150, vx: 520, vy: -400 });
    expect(move.idea).toBe('leave');
    expect(move.words).toContain('This sets a black coin up for the next player');
  });

  test('is not called too soft where the turn alone pots', () => {
    const G = from(
      'q-263.11_-76.92w-51.08_-214.56w-105.50_97.93w149.05_-11.67w307.77_111.57w263.60_-220.53b72.21_134.21b-15.64_119.12b339.92_-56.24b-131.88_-203.70b-252.77_111.17b77.20_28.85b69.02_-110.07b297.51_-347.55b32.15_15.15',
    );
    const { correction } = judged(G, { x: 71.237, vx: 567.9, vy: 2470.36 }).comment.nearby;
    expect(correction.power).toBeUndefined();
    expect(Math.abs(correction.degrees)).toBeLessThanOrEqual(2.9);
  });
});

test('a player who leaves the points game is not graded, and has no chance left', () => {
  const G = start({ rules: 'points', pieces: [white(0, 100), black(100, 0), queen(0, 0)] }, 3);
  const ctx = { numPlayers: 3 };
  const steps = [
    { G, ctx },
    { G: leave(G, 2), ctx, move: { name: 'leave', args: [] } },
  ];
  const [move] = review({ game: 'carrom', steps } as never).moves;
  expect(move).not.toHaveProperty('grade');
  expect(move.bySide!.map((chance) => chance > 0)).toEqual([true, true, false]);
});
