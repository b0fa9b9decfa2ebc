// A tournament's results as a message and as a spreadsheet.

import type { Club, Tournament } from '../../../protocol/club/club';
import { pointsOf, standingsOf, type Entry } from '../../../protocol/club/standings';
import { isolatedName, shownName } from '../../../protocol/names';
import { halves } from '../../match-view/names';
import { text } from './text';

const MONTHS = 'jan|gen|feb|mar|apr|ma[yg]|ju[nl]|giu|lug|aug|ago|se[pt]|o[ct]t|nov|d[ei]c';

/** What a spreadsheet would read as a formula, a number, a date or a truth value. */
const NOT_TEXT = new RegExp(
  String.raw`^[\s"']*[=+\-@＝＋－＠.($€£#\d]|^(true|false|vero|falso)$|^(${MONTHS})\p{L}*[ \-/]\d+$`,
  'iu',
);

function nameIn({ members }: Club, memberID: string | null): string {
  return members.find((member) => member.memberID === memberID)?.name ?? '';
}

/** Where the comma marks decimals, a spreadsheet splits at semicolons, and a formula may follow one. */
function cellName(club: Club, memberID: string): string {
  return shownName(nameIn(club, memberID)).replace(/;(?=[\s"]*[=+\-@])/g, ";'");
}

/** Without the club's link, which would let every reader in. */
export function writeMessage(club: Club, tournament: Tournament, heading: string): string {
  const lines = standingsOf(tournament).map(
    ({ rank, memberID, points }) =>
      `${rank}. ${isolatedName(nameIn(club, memberID))}: ${halves(points)}`,
  );
  return [isolatedName(club.name), heading, ...lines].join('\n');
}

/** Two columns for each round: whom the player met, or why nobody, and the points. */
export async function writeCsv(club: Club, tournament: Tournament): Promise<string> {
  const { default: Papa } = await import('papaparse');
  const cellsOf = (entry: Entry) => {
    if (entry.type !== 'match') return [`[${text().entries[entry.type]}]`, pointsOf(entry)];
    const opponent = entry.opponent === null ? '[bot]' : cellName(club, entry.opponent);
    return [opponent, entry.match.result && pointsOf(entry)];
  };
  const rounds = tournament.rounds.flatMap((_, index) => {
    const round = text().roundShort(index + 1);
    return [`${round}: ${text().opponent}`, `${round}: ${text().points}`];
  });
  const fields = [text().rank, text().player, text().points, 'Buchholz', text().net, ...rounds];
  const data = standingsOf(tournament).map(({ rank, memberID, points, buchholz, net, entries }) => [
    rank,
    cellName(club, memberID),
    points,
    buchholz,
    net,
    ...entries.flatMap(cellsOf),
  ]);
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return Papa.BYTE_ORDER_MARK + Papa.unparse({ fields, data }, { escapeFormulae: NOT_TEXT });
}
