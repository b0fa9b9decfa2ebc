// Who meets whom in a round. Pure, and the same for the same seed.
//
// Players are the vertices of a graph, with an edge between any two who have not met. In an odd field,
// one more vertex stands for the bye, which nobody meets twice either. A round is the matching with the
// most edges and, among those, the least cost.

import blossom from 'edmonds-blossom-fixed';
import { seededRandom, type Random } from '../../../games/random';
import { CLUB_LIMITS, type Format, type MemberID } from '../../../protocol/club/club';
import { opponentsOf, pointsOf, type Entry } from '../../../protocol/club/standings';

export interface Entrant {
  memberID: MemberID;
  /** By round so far. */
  entries: Entry[];
}

export interface Pairing {
  /** Each in the order of the seats, and the leaders first. */
  pairs: [MemberID, MemberID][];
  /** Those without an opponent, who are due a bye or have had theirs. */
  byes: MemberID[];
  rests: MemberID[];
}

interface Player {
  memberID: MemberID;
  points: number;
  met: Set<MemberID>;
  /** A match against a bot takes the place of the bye. */
  hadBye: boolean;
  /** Rounds without a match that was played, for whatever reason. */
  unplayed: number;
  /** By each match that was played, 1 in the first seat and -1 in the second. */
  seats: number[];
  balance: number;
}

type Edge = [from: number, to: number, cost: number];

/** In the order of their importance. */
const COST = {
  /** So that any match is preferred. */
  bye: 1e11,
  /** A bye for somebody who has missed a round, or has won one without playing. */
  byeAfterUnplayed: 1e10,
  /** Times the points of whoever gets the bye. */
  byeScore: 1e8,
  /** One of the two would sit in the same seat three times more than in the other. */
  lopsided: 1e6,
  /** Times the square of the difference in half points. */
  score: 1000,
  /** Both are due the same seat. */
  sameSeat: 100,
  /** At most, by lot. */
  tie: 10,
};

/** A small field can run out of new opponents, so this many ways to finish its rounds are tried. */
const ATTEMPTS = 40;

function playerOf({ memberID, entries }: Entrant): Player {
  const seats = entries.flatMap((entry) =>
    entry.type === 'match' && entry.match.result?.how !== 'forfeit' ? 1 - 2 * entry.seat : [],
  );
  return {
    memberID,
    points: entries.reduce((sum, entry) => sum + pointsOf(entry), 0),
    met: new Set(opponentsOf(entries)),
    hadBye: entries.some((entry) =>
      entry.type === 'match' ? entry.opponent === null : entry.type === 'bye',
    ),
    unplayed: entries.length - seats.length,
    seats,
    balance: seats.reduce((sum, seat) => sum + seat, 0),
  };
}

/** `leading` is the score above which two must meet whatever their seats, as in a last round. */
function swissCost(a: Player, b: Player | undefined, leading: number): number {
  if (!b) return COST.byeScore * a.points + COST.byeAfterUnplayed * Math.sign(a.unplayed);
  const clash = a.balance * b.balance > 0 && Math.min(Math.abs(a.balance), Math.abs(b.balance));
  const areLeaders = Math.min(a.points, b.points) > leading;
  const seatCost = clash && (clash > 1 && !areLeaders ? COST.lopsided : COST.sameSeat);
  return COST.score * (2 * (a.points - b.points)) ** 2 + Number(seatCost);
}

function edgesOf(players: Player[], format: Format, leading: number): Edge[] {
  const vertices = players.length % 2 ? [...players, undefined] : players;
  const edges: Edge[] = [];
  for (const [from, a] of players.entries()) {
    for (let to = from + 1; to < vertices.length; to++) {
      const b = vertices[to];
      if (b ? a.met.has(b.memberID) : a.hadBye) continue;
      const cost = format === 'swiss' ? swissCost(a, b, leading) : 0;
      edges.push([from, to, cost + (b ? 0 : COST.bye)]);
    }
  }
  return edges;
}

/** The edges of the best round, with up to `noise` added to each cost. */
function match(edges: Edge[], noise: number, random: Random): Edge[] {
  const weighted = edges.map(([from, to, cost]): Edge => [
    from,
    to,
    10 * COST.bye - cost - Math.floor(random() * noise),
  ]);
  const partners = blossom(weighted, true);
  return edges.filter(([from, to]) => partners[from] === to);
}

/**
 * The cheapest round after which the remaining ones can all be filled, as far as trying shows. Six
 * players, for one, can be left after three rounds as two threes who have only each other to meet.
 */
function matchLookingAhead(edges: Edge[], count: number, rounds: number, random: Random): Edge[] {
  const isMatch = ([, to]: Edge) => to < count;
  const most = Math.min(edges.filter(isMatch).length, rounds * Math.floor(count / 2));
  const cheapest = match(edges, COST.tie, random);
  let best = { first: cheapest, matches: -1 };
  for (let attempt = 0; attempt < ATTEMPTS && best.matches < most; attempt++) {
    // The cheapest round is kept for some attempts, and then ever more of its cost is left to chance.
    const noise = Math.min(COST.score * 2 ** (attempt - ATTEMPTS / 4), COST.byeAfterUnplayed);
    const first = attempt > ATTEMPTS / 4 ? match(edges, noise, random) : cheapest;
    const used = new Set(first);
    for (let round = 1; round < rounds; round++) {
      const left = edges.filter((edge) => !used.has(edge));
      for (const edge of match(left, COST.byeAfterUnplayed, random)) used.add(edge);
    }
    const matches = [...used].filter(isMatch).length;
    if (matches > best.matches) best = { first, matches };
  }
  return best.first;
}

/**
 * Whether `a`, who entered before `b`, takes the first seat. In a round robin, the rule of their
 * places in the list gives everybody each seat equally often by the end.
 */
function sitsFirst(a: Player, b: Player, gap: number, format: Format): boolean {
  const due = b.balance - a.balance || (b.seats.at(-1) ?? 0) - (a.seats.at(-1) ?? 0);
  return format === 'swiss' && due !== 0 ? due > 0 : gap % 2 === 1;
}

/** `roundsLeft` counts this one. */
export function pairRound(
  entrants: Entrant[],
  { format, roundsLeft, seed }: { format: Format; roundsLeft: number; seed: string },
): Pairing {
  const players = entrants.map(playerOf);
  const played = entrants[0]?.entries.length ?? 0;
  const edges = edgesOf(players, format, roundsLeft === 1 ? played / 2 : Infinity);
  const random = seededRandom(seed);
  const chosen =
    players.length > CLUB_LIMITS.roundRobinPlayers
      ? match(edges, COST.tie, random)
      : matchLookingAhead(edges, players.length, roundsLeft, random);
  const pairs = chosen
    .filter(([, to]) => to < players.length)
    .map(([from, to]) => {
      const [a, b] = [players[from], players[to]];
      return sitsFirst(a, b, to - from, format) ? [a, b] : [b, a];
    })
    .sort(([a, b], [c, d]) => c.points + d.points - a.points - b.points);
  const unpaired = players.filter((player) => !pairs.some((pair) => pair.includes(player)));
  return {
    pairs: pairs.map(([a, b]) => [a.memberID, b.memberID]),
    byes: unpaired.filter(({ hadBye }) => !hadBye).map(({ memberID }) => memberID),
    rests: unpaired.filter(({ hadBye }) => hadBye).map(({ memberID }) => memberID),
  };
}
