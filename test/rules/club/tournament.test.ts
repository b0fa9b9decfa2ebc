import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../games/random';
import { currentMembers } from '../../../protocol/club/club';
import { standingsOf } from '../../../protocol/club/standings';
import { DEFAULT_LIMITS as limits } from '../../../protocol/limits';
import { act, advance, report } from '../../../worker/site/club/actions';
import { addMember, newClub } from '../../../worker/site/club/model';
import { startTournament } from '../../../worker/site/club/tournament';

const RESULTS = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
];

/** A club without its object. Each round waits for `nextRound`. */
function tournamentOf(count: number, options = {}, secret = 'seed') {
  const club = newClub({ clubID: 'club', name: 'Club', organiserHash: 'organiser', secret }, 0);
  const join = () => {
    const keyHash = `key ${club.serial}`;
    return addMember(club, { keyHash, seatSecret: '' }, keyHash, limits).memberID;
  };
  const ids = Array.from({ length: count }, join);
  startTournament(club, { gameName: 'game', pauseSeconds: 60, ...options }, 0);
  const tournament = club.tournament!;
  const holder = { keyHash: 'organiser', seatSecret: '' };
  const organise = (action) => {
    act(club, action, { holder, limits, now: 0 });
    advance(club, 0);
  };
  const end = (match, result) => {
    report(club, match.id, { how: 'played', ...result }, 0);
    advance(club, 0);
  };
  const running = () => tournament.rounds.at(-1)!.matches.filter(({ result }) => !result);
  const playRound = (pointsOf = (_match) => [1, 0]) => {
    for (const match of running()) end(match, { points: pointsOf(match) });
  };
  const nextRound = () => tournament.status === 'playing' && organise({ type: 'nextRound' });
  const playOut = (pointsOf?) => {
    while (tournament.status === 'playing') {
      playRound(pointsOf);
      nextRound();
    }
  };
  const matches = () => tournament.rounds.flatMap((round) => round.matches);
  return {
    club,
    tournament,
    ids,
    join,
    organise,
    end,
    running,
    playRound,
    nextRound,
    playOut,
    matches,
  };
}

const seatBalance = (matches, id) =>
  matches.reduce(
    (sum, { players }) => sum + Number(players[0] === id) - Number(players[1] === id),
    0,
  );

const meetings = (matches) => matches.map(({ players }) => players.toSorted().join());

describe('pairing', () => {
  test.for(Array.from({ length: 15 }, (_, index) => index + 2))(
    'in a round robin of %i, all meet once, with even seats and at most one bye',
    (count) => {
      for (const seed of ['a', 'b']) {
        const { tournament, ids, playOut, matches } = tournamentOf(
          count,
          { format: 'round-robin' },
          seed,
        );
        playOut();
        expect(tournament.rounds).toHaveLength(count - 1 + (count % 2));
        expect(new Set(meetings(matches())).size).toBe((count * (count - 1)) / 2);
        expect(tournament.rounds.flatMap(({ byes }) => byes).toSorted()).toEqual(
          count % 2 ? ids.toSorted() : [],
        );
        for (const id of ids) expect(Math.abs(seatBalance(matches(), id))).toBeLessThanOrEqual(1);
      }
    },
  );

  test('somebody who joins a round robin after its first round still meets everybody', () => {
    const { join, playOut, matches } = tournamentOf(4, { format: 'round-robin' });
    join();
    playOut();
    expect(new Set(meetings(matches())).size).toBe(10);
  });

  test.for([8, 32, 128])('in a Swiss of %i without draws, only equal scores meet', (count) => {
    const rounds = Math.log2(count);
    const { tournament, running, playRound, nextRound } = tournamentOf(count, {
      format: 'swiss',
      rounds,
    });
    const random = seededRandom(count);
    while (tournament.status === 'playing') {
      const points = new Map(standingsOf(tournament).map((row) => [row.memberID, row.points]));
      for (const { players } of running())
        expect(points.get(players[0])).toBe(points.get(players[1]));
      playRound(() => RESULTS[Math.floor(random() * 2)]);
      nextRound();
    }
    expect(standingsOf(tournament).filter(({ points }) => points === rounds)).toHaveLength(1);
  });

  test.for([
    [6, 5],
    [7, 7],
    [12, 5],
    [33, 9],
  ])(
    'a Swiss of %i fills %i rounds, with balanced seats and the bye at the foot',
    ([count, rounds]) => {
      for (let seed = 0; seed < 8; seed++) {
        const { tournament, ids, playOut, matches } = tournamentOf(
          count,
          { format: 'swiss', rounds },
          `${seed}`,
        );
        const random = seededRandom(seed);
        playOut(() => RESULTS[Math.floor(random() * 3)]);
        expect(matches()).toHaveLength(rounds * Math.floor(count / 2));
        // Leaders meet in the last round whatever their seats, and a field that all meet has little choice.
        const early = tournament.rounds.slice(0, -1).flatMap((round) => round.matches);
        const most = rounds < count - 1 ? 2 : 3;
        for (const id of ids) expect(Math.abs(seatBalance(early, id))).toBeLessThanOrEqual(most);
        const before = standingsOf({ rounds: tournament.rounds.slice(0, 1) });
        for (const id of tournament.rounds[1].byes) {
          expect(before.find(({ memberID }) => memberID === id)!.points).toBeLessThan(1);
        }
      }
    },
  );

  test.for([5, 9, 21])(
    'in a Swiss of %i, the bye goes to the lowest score that has had none',
    (count) => {
      for (let seed = 0; seed < 10; seed++) {
        const { tournament, playOut } = tournamentOf(
          count,
          { format: 'swiss', rounds: count < 9 ? 2 : 4 },
          `${seed}`,
        );
        playOut();
        for (const [index, { byes }] of [...tournament.rounds.entries()].slice(1)) {
          const due = standingsOf({ rounds: tournament.rounds.slice(0, index) }).filter(
            ({ entries }) => entries.every(({ type }) => type !== 'bye'),
          );
          expect(due.find(({ memberID }) => memberID === byes[0])!.points).toBe(due.at(-1)!.points);
        }
      }
    },
  );

  test('leaving and coming back earns no bye, and the table tells the reasons for a missed round apart', () => {
    const { tournament, ids, join, organise, playRound, nextRound } = tournamentOf(7, {
      format: 'swiss',
      rounds: 4,
    });
    const [[first], away] = [tournament.rounds[0].byes, tournament.rounds[0].matches[0].players[1]];
    const late = join();
    for (const paused of [true, false]) {
      organise({ type: 'pause', memberID: away, paused });
      if (!paused)
        organise({
          type: 'pause',
          memberID: ids.find((id) => id !== away && id !== first),
          paused: true,
        });
      playRound();
      nextRound();
    }
    const typesOf = (id) =>
      standingsOf(tournament)
        .find((row) => row.memberID === id)!
        .entries.map(({ type }) => type);
    expect(typesOf(first)).toEqual(['bye', 'match', 'match']);
    expect(typesOf(late)).toEqual(['late', 'match', 'match']);
    expect(typesOf(away)).toEqual(['match', 'paused', 'match']);
  });
});

test('ties go by Buchholz, then by the net score, and are otherwise shared', () => {
  const round = (...matches) => ({
    matches: matches.map(([players, points, scores]) => ({ players, result: { points, scores } })),
    byes: [],
    rests: [],
    paused: [],
  });
  const order = (...rounds) =>
    standingsOf({ rounds })
      .map(({ memberID, rank }) => `${rank}${memberID}`)
      .join(' ');
  const first = round(
    [
      ['a', 'b'],
      [1, 0],
      [2, 0],
    ],
    [
      ['c', 'd'],
      [1, 0],
      [9, 0],
    ],
    [
      ['e', 'f'],
      [1, 0],
      [2, 0],
    ],
  );
  expect(order(first)).toBe('1c 2a 2e 4b 4f 6d');
  // Those with one point are level on Buchholz too, so their margins decide.
  const second = round(
    [
      ['a', 'c'],
      [1, 0],
      [12, 0],
    ],
    [
      ['b', 'd'],
      [1, 0],
      [12, 0],
    ],
    [
      ['f', 'e'],
      [1, 0],
      [1, 0],
    ],
  );
  expect(order(first, second)).toBe('1a 2b 3e 4f 5c 6d');
  expect(
    order(
      round([
        ['a', 'b'],
        [0, 1],
        [20, 0],
      ]),
    ),
  ).toBe('1b 2a');
  expect(
    standingsOf({
      rounds: [
        round([
          ['a', 'b'],
          [0, 1],
          [20, 0],
        ]),
      ],
    }).map(({ net }) => net),
  ).toEqual([0, 0]);
});

const events = fc.array(
  fc.record({
    type: fc.constantFrom(
      ...'result result result round round next next'.split(' '),
      ...'join pause resume remove no-show no-shows correct repeat'.split(' '),
    ),
    which: fc.nat(),
    points: fc.constantFrom(...RESULTS),
  }),
  { maxLength: 80, size: 'max' },
);

const settings = fc.record({
  format: fc.constantFrom('swiss', 'round-robin'),
  rounds: fc.integer({ min: 1, max: 8 }),
  botLevel: fc.constantFrom(undefined, undefined, 1),
});

test('any order of joins, pauses, no-shows and corrections gives a sound tournament', () => {
  const seen = { rounds: 0, byes: 0, rests: 0, late: 0, corrections: 0 };
  const property = fc.property(
    fc.integer({ min: 2, max: 11 }),
    settings,
    events,
    (count, options, list) => {
      const run = tournamentOf(count, options);
      const { club, tournament, organise } = run;
      /** The result that should stand for each match, kept apart from the club's. */
      const expected = new Map<number, number[]>();
      /** Those who failed to come, and have not asked to go on. */
      const absentees = new Set();
      const end = (match, result) => {
        expected.set(match.id, result.points);
        run.end(match, result);
      };

      function nextRound() {
        const ready = currentMembers(club)
          .filter(({ paused }) => !paused)
          .map(({ memberID }) => memberID);
        const [count, isComplete] = [tournament.rounds.length, run.running().length === 0];
        const before = standingsOf(tournament);
        run.nextRound();
        if (tournament.rounds.length === count) return;
        expect(isComplete).toBe(true);
        const { matches, byes, rests } = tournament.rounds.at(-1)!;
        const paired = matches.flatMap(({ players }) => players).filter(Boolean);
        const listed = [...paired, ...byes, ...rests];
        expect(ready).toEqual(expect.arrayContaining(listed));
        expect(listed.filter((id) => absentees.has(id))).toEqual([]);
        expect(new Set(listed).size).toBe(listed.length);
        const isFull = options.format === 'round-robin' && standingsOf(tournament).length === 16;
        expect(listed).toHaveLength(isFull ? listed.length : ready.length);
        // Two who sit out could not have played each other.
        const met = meetings(run.matches());
        const idle = [...byes, ...rests];
        const pairs = idle.flatMap((a) => idle.filter((b) => a < b).map((b) => `${a},${b}`));
        expect(met).toEqual(expect.arrayContaining(pairs));
        seen.late += listed.filter((id) => !before.some(({ memberID }) => memberID === id)).length;
      }

      for (const { type, which, points } of list) {
        const pick = (items) => items[which % items.length];
        const [match, member] = [pick(run.running()), pick(currentMembers(club))];
        const finished = pick(run.matches().filter(({ result }) => result));
        if (type === 'join') run.join();
        if (type === 'next') nextRound();
        if (type === 'round') for (const each of run.running()) end(each, { points });
        if (type === 'result' && match) end(match, { points });
        if (type === 'repeat' && finished) run.end(finished, { points });
        if (type === 'correct' && finished) {
          expected.set(finished.id, points);
          organise({ type: 'result', id: finished.id, points });
          for (const id of finished.players) absentees.delete(id);
          seen.corrections++;
        }
        if (type.startsWith('no-show') && match) {
          const absent = type === 'no-show' ? [0] : [0, 1];
          end(match, { points: [0, Number(type === 'no-show')], how: 'forfeit', absent });
          absentees.add(match.players[0]);
        }
        if (!member) continue;
        const { memberID } = member;
        if (type === 'pause' || type === 'resume')
          organise({ type: 'pause', memberID, paused: type === 'pause' });
        if (type === 'remove') {
          const own = run.running().find(({ players }) => players.includes(memberID));
          if (own)
            expected.set(
              own.id,
              own.players.map((id) => Number(id !== memberID)),
            );
          organise({ type: 'remove', memberID });
        }
        if (type === 'resume') absentees.delete(memberID);
        expect(tournament.status === 'over' ? run.running() : []).toEqual([]);
      }
      for (let round = 0; round < 17 && tournament.status === 'playing'; round++) {
        for (const match of run.running()) end(match, { points: [1, 0] });
        nextRound();
      }

      expect(tournament.status).toBe('over');
      expect(tournament.rounds.length).toBeLessThanOrEqual(
        options.format === 'swiss' ? options.rounds : 15,
      );
      // A bot counts as one opponent, so this also allows nobody two matches against it.
      expect(new Set(meetings(run.matches())).size).toBe(run.matches().length);
      const byes = tournament.rounds.flatMap((round) => round.byes);
      expect(new Set(byes).size).toBe(byes.length);
      const standings = standingsOf(tournament);
      const pointsOf = (id) =>
        run
          .matches()
          .reduce(
            (sum, match) => sum + (expected.get(match.id)![match.players.indexOf(id)] ?? 0),
            Number(byes.includes(id)),
          );
      for (const [index, { memberID, points, buchholz }] of standings.entries()) {
        expect(club.members.map((each) => each.memberID)).toContain(memberID);
        expect(points).toBe(pointsOf(memberID));
        const opponents = run
          .matches()
          .filter(({ players }) => players.includes(memberID))
          .flatMap(({ players }) => players.filter((id) => id && id !== memberID));
        expect(buchholz).toBe(opponents.reduce((sum, id) => sum + pointsOf(id), 0));
        const above = standings[index - 1] ?? { points: Infinity };
        expect(above.points - points || above.buchholz - buchholz).toBeGreaterThanOrEqual(0);
      }
      seen.rounds += tournament.rounds.length;
      seen.byes += byes.length;
      seen.rests += tournament.rounds.flatMap(({ rests }) => rests).length;
    },
  );
  fc.assert(property, { seed: 24_601, numRuns: 200 });
  // The runs have met each case that the checks are about.
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
