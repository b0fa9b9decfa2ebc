// A tournament's standings, worked out from its rounds alone, so that a correction changes them all.

import type { ClubMatch, MemberID, Round, Tournament } from './club';

/** What somebody did in one round. `late` is a round before their first. */
export type Entry =
  | { type: 'match'; match: ClubMatch; seat: number; opponent: MemberID | null }
  | { type: 'bye' | 'rest' | 'paused' | 'late' };

export interface Standing {
  memberID: MemberID;
  /** From 1. Those whom nothing separates share it. */
  rank: number;
  points: number;
  /** The sum of the opponents' points. */
  buchholz: number;
  /** The game's own scores, less the opponents'. */
  net: number;
  /** By round. */
  entries: Entry[];
}

function entriesIn({ matches, byes, rests, paused }: Round): [MemberID, Entry][] {
  const unpaired = { bye: byes, rest: rests, paused };
  return [
    ...matches.flatMap((match) =>
      match.players.flatMap((memberID, seat): [MemberID, Entry][] => {
        const opponent = match.players[1 - seat];
        return memberID === null ? [] : [[memberID, { type: 'match', match, seat, opponent }]];
      }),
    ),
    ...(['bye', 'rest', 'paused'] as const).flatMap((type) =>
      unpaired[type].map((memberID): [MemberID, Entry] => [memberID, { type }]),
    ),
  ];
}

export function pointsOf(entry: Entry): number {
  if (entry.type !== 'match') return Number(entry.type === 'bye');
  return entry.match.result?.points[entry.seat] ?? 0;
}

/** A loser gains nothing, so that nobody resigns while they are ahead to keep their margin. */
function netOf(entry: Entry): number {
  const scores = entry.type === 'match' && entry.match.result?.scores;
  if (!scores) return 0;
  const margin = scores[entry.seat] - scores[1 - entry.seat];
  const points = pointsOf(entry);
  return points === 0.5 ? margin : points === 1 ? Math.max(margin, 0) : Math.min(margin, 0);
}

export function opponentsOf(entries: Entry[]): MemberID[] {
  return entries.flatMap((entry) => (entry.type === 'match' ? (entry.opponent ?? []) : []));
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Best first: by points, then Buchholz, then the net score. */
export function standingsOf({ rounds }: Pick<Tournament, 'rounds'>): Standing[] {
  const entries = new Map<MemberID, Entry[]>();
  for (const [index, round] of rounds.entries()) {
    for (const [memberID, entry] of entriesIn(round)) {
      if (!entries.has(memberID)) {
        entries.set(
          memberID,
          rounds.map((_, other) => ({ type: other < index ? 'late' : 'paused' })),
        );
      }
      entries.get(memberID)![index] = entry;
    }
  }
  const points = new Map([...entries].map(([id, own]) => [id, sum(own.map(pointsOf))]));
  const rows = [...entries].map(([memberID, own]) => ({
    memberID,
    points: points.get(memberID)!,
    buchholz: sum(opponentsOf(own).map((id) => points.get(id)!)),
    net: sum(own.map(netOf)),
    entries: own,
  }));
  type Row = (typeof rows)[number];
  const compare = (a: Row, b: Row) =>
    b.points - a.points || b.buchholz - a.buchholz || b.net - a.net;
  rows.sort((a, b) => compare(a, b) || Number(a.memberID) - Number(b.memberID));
  return rows.map((row) => ({
    ...row,
    rank: 1 + rows.findIndex((other) => compare(other, row) === 0),
  }));
}

/** Nobody has won a tournament in which nobody scored. */
export function winnersIn(tournament: Tournament): MemberID[] {
  return standingsOf(tournament)
    .filter(({ rank, points }) => rank === 1 && points > 0)
    .map(({ memberID }) => memberID);
}
