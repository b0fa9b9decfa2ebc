// The time that a club takes to pair a round, beside the library's matching alone.

import blossom from 'edmonds-blossom-fixed';
import { pick, seededRandom } from '../../games/random';
import { CLUB_LIMITS, type ClubMatch, type Format, type Round } from '../../protocol/club/club';
import { standingsOf } from '../../protocol/club/standings';
import { pairRound } from '../../worker/site/club/pairing';
import { cpuMs, formatNumber, median, printTable, type Row } from '../harness/report';

const random = seededRandom('pairing');

/** The lesser of two times: the clock's counts other load, and the processor's the compiler's threads. */
function timed<Result>(work: () => Result): [number, Result] {
  const [clock, processor] = [performance.now(), cpuMs()];
  const result = work();
  return [Math.min(performance.now() - clock, cpuMs() - processor), result];
}

/** The time of each round of a tournament. With `churn`, that share join late or miss a round. */
function timeRounds(format: Format, players: number, count: number, churn = 0): number[] {
  const ids = Array.from({ length: players }, (_, id) => `${id}`);
  const rounds: Round[] = [];
  return Array.from({ length: count }, (_, played) => {
    const [ms, { pairs, byes, rests }] = timed(() => {
      const standings = new Map(standingsOf({ rounds }).map((row) => [row.memberID, row]));
      const entries = rounds.map(() => ({ type: 'late' as const }));
      const entrants = ids
        .filter(() => random() >= churn)
        .map((memberID) => standings.get(memberID) ?? { memberID, entries });
      return pairRound(entrants, { format, roundsLeft: count - played, seed: `${random()}` });
    });
    const matches = pairs.map((pair, id): ClubMatch => {
      const first = pick([1, 1, 0.5, 0, 0], random);
      return { id, players: pair, result: { points: [first, 1 - first], how: 'played' } };
    });
    rounds.push({ matches, byes, rests, paused: [], startedAt: 0 });
    return ms;
  });
}

/** Everybody may meet everybody, at random weights. */
function timeLibrary(players: number): number {
  const ids = [...Array(players).keys()];
  const edges = ids.flatMap((a) =>
    ids.slice(0, a).map((b): [number, number, number] => [b, a, Math.floor(random() * 1e6)]),
  );
  return timed(() => blossom(edges, true))[0];
}

export function benchPairing(): void {
  const { members, rounds, roundRobinPlayers: few } = CLUB_LIMITS;
  const fields: [Format, players: number, rounds: number, churn: number, runs: number][] = [
    ['swiss', members, 9, 0, 5],
    ['swiss', members, rounds, 0, 5],
    ['swiss', few, rounds, 0.15, 20],
    ['round-robin', few, few - 1, 0.15, 20],
  ];
  const rows = fields.map(([format, players, count, churn, runs]): Row => {
    const repeat = <Sample>(sample: () => Sample) => Array.from({ length: runs }, sample);
    const times = repeat(() => timeRounds(format, players, count, churn)).flat();
    const library = median(repeat(() => timeLibrary(players)));
    const figures = [median(times), Math.max(...times), library, median(times) / library];
    const name = `${format} of ${players}, ${count} rounds`;
    return [name, ...figures.map((each) => formatNumber(each, 2))];
  });
  const header = ['Tournament', 'Median, ms', 'Slowest, ms', 'Library alone, ms', 'Median ratio'];
  printTable('A round, with its standings. Small fields pause and join late', [header, ...rows]);
}
