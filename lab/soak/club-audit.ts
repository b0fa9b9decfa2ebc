// Compares a club's tournament with its matches. It uses none of the club's own arithmetic.

import type { Club, Tournament } from '../../protocol/club/club';
import type { Standing } from '../../protocol/club/standings';
import type { Table } from '../../protocol/table';
import { sum } from '../harness/report';

export interface ClubEvidence {
  club: Club & { tournament: Tournament & { standings: Standing[] } };
  /** The matches, as each tells of itself. */
  tables: Table[];
  /** How many rounds were asked for, and how many matches the host has stored. */
  rounds: number;
  stored: number;
}

/** For an even number of members, all of whom tried to play every round. */
export function clubFaults({ club, tables, rounds, stored }: ClubEvidence): string[] {
  const { members, tournament } = club;
  const faults = tournament.status === 'over' ? [] : ['The tournament never ended'];
  if (stored !== tables.length) faults.push(`${tables.length} pairings made ${stored} matches`);

  const played = tables.flatMap(({ matchID, seats, gameover }) => {
    const players = seats.map((seat) => members.find(({ name }) => name === seat.name)?.memberID);
    const points = seats.map(({ id }) =>
      gameover?.reason === 'agreement' ? 0.5 : Number(gameover?.winners?.includes(id)),
    );
    const listed = tournament.rounds
      .flatMap(({ matches }) => matches)
      .filter((match) => match.matchID === matchID);
    const [own, counted] = [
      [[players, points]],
      listed.map((each) => [each.players, each.result?.points]),
    ].map((each) => JSON.stringify(each));
    if (own !== counted) faults.push(`${matchID} ended as ${own}, and the club counts ${counted}`);
    if (!['resignation', 'agreement'].includes(gameover?.reason ?? ''))
      faults.push(`${matchID} was not played out: ${gameover?.reason}`);
    return players.map((memberID, seat) => ({
      memberID,
      points: points[seat],
      opponent: players[1 - seat],
    }));
  });

  const playedBy = (id?: string) => played.filter(({ memberID }) => memberID === id);
  const pointsOf = (id?: string) => sum(playedBy(id).map(({ points }) => points));
  for (const { memberID, name } of members) {
    const opponents = playedBy(memberID).map(({ opponent }) => opponent);
    if (opponents.length !== rounds) faults.push(`${name} played ${opponents.length} rounds`);
    if (new Set(opponents).size < opponents.length) faults.push(`${name} met somebody twice`);
    const row = tournament.standings.find((each) => each.memberID === memberID);
    const [due, shown] = [
      `${pointsOf(memberID)}/${sum(opponents.map(pointsOf))}`,
      `${row?.points}/${row?.buchholz}`,
    ];
    if (due !== shown) faults.push(`${name} has points and Buchholz of ${shown}, not ${due}`);
  }
  const isRising = tournament.standings.some(
    ({ points }, place, all) => points > all[place - 1]?.points,
  );
  return isRising ? [...faults, 'The standings are out of order'] : faults;
}
