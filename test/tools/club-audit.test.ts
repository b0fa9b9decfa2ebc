import { expect, test } from 'vitest';
import { clubFaults, type ClubEvidence } from '../../lab/soak/club-audit';

const NAMES = ['Ann', 'Bob', 'Cy', 'Di'];

/** By round: the two players, and the first one's points. */
const ROUNDS = [
  [
    [0, 1, 1],
    [2, 3, 0.5],
  ],
  [
    [2, 0, 0],
    [1, 3, 0],
  ],
];

function evidence() {
  const rounds = ROUNDS.map((matches) => ({
    matches: matches.map(([a, b, points]) => ({
      matchID: `m${a}${b}`,
      players: [`${a}`, `${b}`],
      result: { points: [points, 1 - points] },
    })),
  }));
  const tables = ROUNDS.flat().map(([a, b, points]) => ({
    matchID: `m${a}${b}`,
    seats: [a, b].map((member, seat) => ({ id: `${seat}`, name: NAMES[member] })),
    gameover:
      points === 0.5
        ? { reason: 'agreement' }
        : { reason: 'resignation', winners: [`${1 - points}`] },
  }));
  const standings = [
    { memberID: '0', points: 2, buchholz: 0.5 },
    { memberID: '3', points: 1.5, buchholz: 0.5 },
    { memberID: '2', points: 0.5, buchholz: 3.5 },
    { memberID: '1', points: 0, buchholz: 3.5 },
  ];
  const members = NAMES.map((name, id) => ({ memberID: `${id}`, name }));
  return {
    club: { members, tournament: { status: 'over', rounds, standings } },
    tables,
    rounds: 2,
    stored: 4,
  };
}

type Evidence = ReturnType<typeof evidence>;

const faultsOf = (seen: Evidence) => clubFaults(seen as unknown as ClubEvidence);
const matchesIn = ({ club }: Evidence) => club.tournament.rounds[0].matches;

test('a tournament that is right has no faults', () => {
  expect(faultsOf(evidence())).toEqual([]);
});

test.for<[string, (seen: Evidence) => unknown]>([
  ['never ended', ({ club }) => (club.tournament.status = 'playing')],
  ['4 pairings made 5 matches', (seen) => seen.stored++],
  ['the club counts [[["0","1"],null]]', (seen) => delete matchesIn(seen)[0].result],
  ['the club counts [[["0","1"],[0,1]]]', (seen) => (matchesIn(seen)[0].result.points = [0, 1])],
  ['the club counts [[["1","0"],[1,0]]]', (seen) => (matchesIn(seen)[0].players = ['1', '0'])],
  ['[1,0]],[["0","1"],[1,0]]]', (seen) => matchesIn(seen).push(matchesIn(seen)[0])],
  ['not played out: abandonment', ({ tables }) => (tables[0].gameover.reason = 'abandonment')],
  ['Ann met somebody twice', ({ tables }) => (tables[2].seats[0].name = 'Bob')],
  ['Ann played 2 rounds', (seen) => seen.rounds++],
  ['of 3/0.5, not 2/0.5', ({ club }) => club.tournament.standings[0].points++],
  ['of 2/1.5, not 2/0.5', ({ club }) => club.tournament.standings[0].buchholz++],
  ['out of order', ({ club }) => club.tournament.standings.push(club.tournament.standings.shift())],
])('the soak notices: %s', ([fault, spoil]) => {
  const seen = evidence();
  spoil(seen);
  expect(faultsOf(seen)).toContainEqual(expect.stringContaining(fault));
});
