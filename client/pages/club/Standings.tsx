// A tournament's table, its cross table and its podium.

import type { VNode } from 'preact';
import type { Tournament } from '../../../protocol/club/club';
import { pointsOf, type Entry, type Standing } from '../../../protocol/club/standings';
import { halves } from '../../match-view/names';
import { matchPath } from '../../ui/paths';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import './standings.css';
import { text } from './text';

/** Each stands for its entry in a cell, and is explained under the table. */
const SIGNS = { bye: '1B', rest: '0B', paused: '–', late: '·', forfeit: 'F' };

/** The points of an entry, with its sign. */
function writeEntry(entry: Entry): string {
  if (entry.type !== 'match') return SIGNS[entry.type];
  const { result } = entry.match;
  if (!result) return '…';
  return (
    halves(pointsOf(entry)) +
    (result.how === 'forfeit' || (result.absent && result.how === 'void') ? SIGNS.forfeit : '')
  );
}

function Cell({ entry, standings }: { entry?: Entry; standings?: Standing[] }): VNode {
  const { nameOf } = useClub();
  if (entry?.type !== 'match')
    return <td title={entry && text().entries[entry.type]}>{entry && writeEntry(entry)}</td>;
  const { opponent, match } = entry;
  const row = standings?.findIndex(({ memberID }) => memberID === opponent);
  const content = (
    <>
      {writeEntry(entry)}
      {row !== undefined && <small class="soft"> {row < 0 ? nameOf(null) : `#${row + 1}`}</small>}
    </>
  );
  return (
    <td title={text().against(nameOf(opponent))}>
      {match.matchID ? <a href={matchPath(match.matchID)}>{content}</a> : content}
    </td>
  );
}

/** A match against the bot takes the bye's place. */
function byeOf({ entries }: Standing): Entry | undefined {
  return entries.find((entry) => (entry.type === 'match' ? !entry.opponent : entry.type === 'bye'));
}

/** A round robin has a column for each opponent, and a Swiss one for each round. */
function CrossCells({
  row,
  standings,
  format,
}: {
  row: Standing;
  standings: Standing[];
  format: Tournament['format'];
}): VNode[] {
  if (format === 'swiss')
    return row.entries.map((entry, round) => (
      <Cell key={round} entry={entry} standings={standings} />
    ));
  const against = (id: string) =>
    row.entries.find((entry) => entry.type === 'match' && entry.opponent === id);
  return [
    ...(standings.some(byeOf) ? [<Cell key="bye" entry={byeOf(row)} />] : []),
    ...standings.map(({ memberID }) =>
      memberID === row.memberID ? (
        <td key={memberID} class="club-self" />
      ) : (
        <Cell key={memberID} entry={against(memberID)} />
      ),
    ),
  ];
}

interface StandingsTableProps {
  tournament: Tournament;
  standings: Standing[];
  isCross?: boolean;
}

export function StandingsTable({ tournament, standings, isCross }: StandingsTableProps): VNode {
  const { club, memberID: own, nameOf } = useClub();
  const { format, rounds, status } = tournament;
  const hasNet = standings.some(({ net }) => net !== 0);
  const columns =
    format === 'swiss'
      ? rounds.map((_, index) => text().roundShort(index + 1))
      : [
          ...(standings.some(byeOf) ? [text().bye] : []),
          ...standings.map((_, index) => `${index + 1}`),
        ];
  const noteOf = (memberID: string) => {
    const { left, paused } = club.members.find((member) => member.memberID === memberID) ?? {};
    return left ? text().hasLeft : paused && status === 'playing' && text().entries.paused;
  };
  return (
    <>
      <div
        class="club-table"
        data-cross={isCross}
        role="region"
        aria-label={isCross ? text().crossTable : text().standings}
        tabIndex={0}
      >
        <table>
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">{text().player}</th>
              <th scope="col">{text().points}</th>
              {isCross &&
                columns.map((label) => (
                  <th key={label} scope="col">
                    {label}
                  </th>
                ))}
              <th scope="col">
                <abbr title={text().buchholzHelp}>Buch.</abbr>
              </th>
              {hasNet && <th scope="col">{text().net}</th>}
            </tr>
          </thead>
          <tbody>
            {standings.map((row, index) => (
              <tr key={row.memberID} aria-current={row.memberID === own || undefined}>
                <td>{isCross ? index + 1 : row.rank}</td>
                <th scope="row">
                  <WithNames text={nameOf(row.memberID)} />{' '}
                  <small class="soft">{noteOf(row.memberID)}</small>
                </th>
                <td>
                  <strong>{halves(row.points)}</strong>
                </td>
                {isCross && <CrossCells row={row} standings={standings} format={format} />}
                <td>{halves(row.buchholz)}</td>
                {hasNet && <td>{row.net > 0 ? `+${row.net}` : row.net}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {isCross && (
        <small class="soft">
          {Object.entries(SIGNS)
            .map(([type, sign]) => `${sign} ${text().entries[type as keyof typeof SIGNS]}`)
            .join('; ')}
        </small>
      )}
    </>
  );
}

/** The first three places. Those who share a place share its step. */
export function Podium({ standings }: { standings: Standing[] }): VNode {
  const { nameOf } = useClub();
  const placed = standings.filter(({ rank, points }) => rank <= 3 && points > 0);
  return (
    <ol class="podium">
      {[...new Set(placed.map(({ rank }) => rank))].map((rank) => (
        <li key={rank} data-rank={rank}>
          <strong>
            <WithNames
              text={placed
                .filter((row) => row.rank === rank)
                .map(({ memberID }) => nameOf(memberID))
                .join(', ')}
            />
          </strong>
          <span>{rank}</span>
        </li>
      ))}
    </ol>
  );
}
