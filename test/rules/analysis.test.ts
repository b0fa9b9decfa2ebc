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
        comment: { reason: { kind: 'missed-win', moves: 1 } },
        line: [{ args: ['c1', 'o'] }],
      },
    ]);
    expect(sides[0].accuracy).toBeGreaterThan(sides[1].accuracy!);
  });

  test('a defender who is far behind is still told of a piece given away', () => {
    const G = ringoAt('b4 c4 d5 e5 f5 g5 h5', 'c2 f1 h1', 'defenders');
    const [move] = review(ringoRecord(G, 'c2-c3')).turningPoints;
    expect(move.before.chance).toBeLessThan(0.2);
    expect(move.comment).toMatchObject({
      reason: { kind: 'allows', reply: { from: 'c4', captured: 'c3' } },
    });
  });

  test('so is an attacker who still wins without it', () => {
    const { turningPoints } = review(ringoRecord(start(), 'c5-c4 d1-c1 c4-c3 f1-e1 c3-c2'));
    const move = turningPoints.find(({ seat }) => seat === '0')!;
    expect(move.chance).toBeGreaterThan(0.75);
    expect(move.comment).toMatchObject({ reason: { kind: 'allows', reply: { captured: 'c2' } } });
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

test('turning points are each side’s three worst moves, no two in a row, and a bot’s one', () => {
  const losses = {
    '0': [0.09, 0, 0.25, 0.3, 0.05, 0, 0.1, 0, 0.2],
    '1': [0.2, 0, 0.3],
    '2': [0.05, 0.06],
    '3': [0.01],
  };
  const moves = Object.entries(losses).flatMap(([seat, all]) =>
    all.map((loss) => ({ seat, loss })),
  );
  const points = turningPointsOf(moves, [['0'], ['1'], ['2'], ['3']], (seat) => seat === '1');
  expect(points.map(({ seat, loss }) => `${seat}:${loss}`).join(' ')).toBe(
    '0:0.3 0:0.1 0:0.2 1:0.3 2:0.06',
  );
  expect(accuracyOf([{ seat: '0' }])).toBeUndefined();
  expect(accuracyOf([{ seat: '0', loss: 0 }, { seat: '0' }])).toBe(1);
});
