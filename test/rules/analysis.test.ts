import { describe, expect, test } from 'vitest';
import { analyse, review } from '../../games/analysis';
import { sensibleMoves } from '../../games/carrom/enumerate';
import { checkMove } from '../../games/carrom/checks';
import { place, strike } from '../../games/carrom/play';
import { accuracyOf, turningPointsOf } from '../../games/grades';
import type { Step } from '../../protocol/record';
import { findMove } from '../../games/ringo/match';
import * as carrom from './carrom/helpers';
import { after, position, start } from './ringo/helpers';

const { black, queen, white, FOUL, TAP } = carrom;

const at = (G, ctx = {}) => ({ G, ctx: { numPlayers: G.numPlayers ?? 2, ...ctx } }) as never;
const ringoAt = (...board: Parameters<typeof position>) => start({ position: position(...board) });

function ringoRecord(G, written: string) {
  const steps: Step[] = [at(G)];
  for (const move of written.split(' ')) {
    const next = after(steps.at(-1).G, move);
    steps.push({ ...(at(next) as object), move: { name: 'move', args: move.split(/[-x]/) } });
  }
  return { game: 'ringo', steps };
}

/** Each stroke is given, or is made from the state before it. */
function carromRecord(G, ...strokes) {
  const steps: Step[] = [at(G)];
  for (const given of strokes) {
    const before = steps.at(-1).G;
    const argument = typeof given === 'function' ? given(before) : given;
    const [name, play] = before.placings.length > 0 ? ['place', place] : ['strike', strike];
    steps.push({ ...(at(play(before, argument)) as object), move: { name, args: [argument] } });
  }
  return { game: 'carrom', steps };
}

describe('Ringo', () => {
  test('a forced win is proved for both sides, with the line to it', () => {
    const G = ringoAt('a2 a5', 'e5', 'attackers', 1);
    const found = analyse('ringo', at(G));
    expect(found).toMatchObject({
      seat: '0',
      best: { name: 'move', args: ['a2', 'a1'] },
      chance: 1,
      proof: { winner: 'attackers', moves: 2 },
    });
    expect(found.line).toHaveLength(3);
    expect(analyse('ringo', at(structuredClone(G)))).toEqual(found);
    expect(analyse('ringo', at(after(G, 'a2-a1')))).toMatchObject({
      seat: '1',
      chance: 0,
      proof: { winner: 'attackers', moves: 1 },
    });
  });

  test('a move that is forced is still looked beyond', () => {
    const G = ringoAt('a4 b5 c5 h5 a1 e1', 'a5', 'defenders');
    expect(analyse('ringo', at(G))).toMatchObject({ best: { args: ['a5', 'g5'] }, chance: 0 });
  });

  test('every option gives a legal move', () => {
    const G = start({ legs: 2, attackers: 4, rings: 6, neutralLimit: true, neutralLeap: true });
    const found = analyse('ringo', at(G));
    expect(findMove(G, ...(found.best!.args as [string, string]))).not.toHaveProperty('code');
  });

  test('a finished match has its result and no move, however it ended', () => {
    const over = after(ringoAt('c1', 'e5', 'attackers', 1), 'c1-o');
    const resigned = { gameover: { winner: '1', reason: 'resignation' }, currentPlayer: '0' };
    expect(analyse('ringo', at(over, { currentPlayer: '0' }))).toEqual({
      seat: '0',
      best: undefined,
      chance: 1,
      line: [],
    });
    expect(analyse('ringo', at(start(), resigned)).chance).toBe(0);
    expect(analyse('ringo', at(start(), { gameover: { draw: true } })).chance).toBe(0.5);
  });

  test('a fair match is judged a leg at a time, and each player over both legs', () => {
    const G = start({ legs: 2, position: position('c1 a5', 'e5', 'attackers', 1) });
    const record = ringoRecord(G, 'c1-o a5-a4 e5-e4 c1-o');
    const { moves, turningPoints, sides } = review(record);
    expect(moves.map(({ seat, endsRound }) => [seat, endsRound])).toEqual([
      ['0', true],
      ['1', false],
      ['0', false],
      ['1', true],
    ]);
    expect(turningPoints).toMatchObject([
      {
        step: 2,
        comment: { proof: { winner: 'attackers', moves: 1 } },
        line: [{ args: ['c1', 'o'] }],
      },
    ]);
    expect(sides[0].accuracy).toBeGreaterThan(sides[1].accuracy!);
  });

  test('a defender who is far behind is still told of a piece given away', () => {
    const G = ringoAt('b4 c4 d5 e5 f5 g5 h5', 'c2 f1 h1', 'defenders');
    const [move] = review(ringoRecord(G, 'c2-c3')).turningPoints;
    expect(move.before.chance).toBeLessThan(0.2);
    expect(move).toMatchObject({
      idea: 'loose-piece',
      comment: { reason: { fault: 'allows', line: [{ from: 'c4', captured: 'c3' }] } },
    });
  });

  test('so is an attacker who still wins without it', () => {
    const move = review(ringoRecord(start(), 'c5-c4 d1-c1 c4-c3 f1-e1 c3-c2')).moves[4];
    expect(move.chance).toBeGreaterThan(0.75);
    expect(move.comment).toMatchObject({ reason: { fault: 'allows', places: ['c2'] } });
  });

  test('the move that threw a win away is a turning point, though worse ones follow it', () => {
    const { turningPoints } = review(
      ringoRecord(
        start(),
        'b5-b4 h1-h2 c5-c4 h2-a2 d5-d4 a2-a3 e5-e4 a3-h3 h5-h4 h3-a3 b4-b3 a3-c3 d4-d3 c3-c5 ' +
          'd3-d2 b1-c1 h4-g4 d1-d3 e4-e3 f1-g1 g4-h4 c5-d5 g5-h5 d3-f3 f5-e5 d5-f5 h5-g5 f5-h5',
      ),
    );
    const moves = turningPoints.map(({ move }) => move.args.join('-'));
    expect(moves).toEqual(expect.arrayContaining(['d4-d3', 'g5-h5']));
  });
});

describe('Carrom', () => {
  const others = [white(-250, 100), black(-100, 250), black(-200, 200), queen(-150, 0)];

  test('pots and runs are counted for each side', () => {
    const coins = [white(200, 200), white(-200, 200)];
    const G = carrom.start({
      pieces: [...coins, white(300, -100), black(-300, -100), queen(-300, 0)],
    });
    const pots = coins.map((coin) => (state) => carrom.pot(state, coin));
    expect(review(carromRecord(G, ...pots, TAP, TAP)).sides.map(({ tally }) => tally)).toEqual([
      { strokes: 3, pots: 2, longestRun: 2 },
      { strokes: 1, pots: 0, longestRun: 0 },
    ]);
  });

  test('in doubles a placing is the placer’s move, and is not graded', () => {
    const G = carrom.start({ rules: 'icf', pockets: 'forgiving', pieces: others }, 4);
    const record = carromRecord(G, FOUL, (state) => sensibleMoves(state)[0].args[0]);
    const { best, seat } = analyse('carrom', record.steps[1]);
    expect([seat, best!.name]).toEqual(['1', 'place']);
    expect(checkMove(record.steps[1].G, best!)).toBeUndefined();
    const { moves, sides } = review(record);
    expect(moves[0].comment).toMatchObject({ kind: 'miss', breach: 'striker' });
    expect(moves[1]).not.toHaveProperty('grade');
    expect(sides.map(({ seats }) => seats.join())).toEqual(['0,2', '1,3']);
  });

  test.for([{ pockets: 'real', length: 'match' }, { handicap: '5-9' }])(
    'the break with %j is legal, and the side with fewer coins is ahead',
    (setup) => {
      const G = carrom.start(setup);
      const { best, chance } = analyse('carrom', at(G));
      expect(checkMove(G, best!)).toBeUndefined();
      expect(chance).toBeGreaterThan('handicap' in setup ? 0.6 : 0.4);
      expect(chance).toBeLessThan('handicap' in setup ? 1 : 0.6);
    },
  );
});

const withLastStep = (change: object) => {
  const { game, steps } = ringoRecord(start(), 'b5-b4');
  return review({ game, steps: [steps[0], { ...steps[1], ...change }] });
};

test.for<[() => unknown, RegExp]>([
  [() => analyse('chess', at(start())), /no analysis of "chess": the games are ringo, carrom/],
  [() => analyse({ name: 'ringo' } as never, at(start())), /given by its name/],
  [() => analyse('toString', at(start())), /no analysis/],
  [() => analyse('ringo', undefined as never), /expected { G, ctx }/],
  [() => analyse('carrom', at(start())), /G\.rules is missing or wrong/],
  [() => analyse('ringo', at(start(), { numPlayers: 3 })), /ctx\.numPlayers/],
  [() => review(null as never), /A record is/],
  [() => review({ game: 'ringo', steps: [] }), /A record is/],
  [() => review({ game: 'ringo', steps: [at({})] }), /G\.options/],
  [() => withLastStep({ G: null }), /step 1: G is missing/],
  [() => withLastStep({ move: undefined }), /step 1: its move is not/],
  [() => withLastStep({ move: { name: 'move', args: ['b5', 'o'] } }), /step 1: .* illegal/],
  [() => withLastStep({ move: { name: 'jump', args: ['b5', 'b4'] } }), /step 1: .* illegal/],
])('bad input %# is refused by name', ([call, message]) => {
  expect(call).toThrow(message);
});

/** Seats 0 and 1 take turns. Each pair is a move's chance before and after, in percent. */
function movesOf(...chances: [before: number, after: number, best?: string][]) {
  return chances.map(([before, after, best], index) => ({
    index,
    seat: `${index % 2}`,
    before: { practical: before / 100, best: { name: best ?? `${index}`, args: [] } },
    practical: after / 100,
    loss: Math.max(0, before - after) / 100,
    endsRound: after === 100,
  }));
}

const pointsOf = (moves: ReturnType<typeof movesOf>, bot?: string) =>
  turningPointsOf(moves, [['0'], ['1']], (seat) => seat === bot).map(({ index }) => index);

test('the move that lost is a turning point before any costlier one that was made good', () => {
  // prettier-ignore
  const moves = movesOf(
    [60, 20], [80, 40], [60, 30], [70, 40], [60, 35], [65, 40], [60, 25], [75, 39],
    [61, 61], [39, 48], [52, 46], [54, 100],
  );
  expect(pointsOf(moves, '1')).toEqual([0, 1, 6, 10]);
  expect(pointsOf(moves, '0')).toEqual([1, 3, 7, 10]);
});

test('a chance that is missed again and again is one turning point, and each lost round has one', () => {
  const again = movesOf([90, 70, 'a'], [30, 10], [90, 60, 'a'], [40, 10], [90, 100]);
  expect(pointsOf(again, '1')).toEqual([2, 3]);
  const lost = movesOf([55, 45], [55, 100]);
  expect(pointsOf([...lost, ...structuredClone(lost)], '0')).toEqual([0, 0]);
});

test('accuracy is not raised by the moves of a game that is already lost', () => {
  const own = (...chances: [number, number][]) => accuracyOf(movesOf(...chances))!;
  const lost = Array.from({ length: 20 }, (): [number, number] => [2, 2]);
  expect(own([50, 25], [25, 2], ...lost)).toBeLessThan(0.25);
  expect(own([50, 50], [50, 100])).toBe(1);
  const [slip] = movesOf([50, 45]);
  expect(accuracyOf([{ ...slip, stake: 0.1 }])).toBeCloseTo(0.5);
  expect(accuracyOf([])).toBeUndefined();
});
