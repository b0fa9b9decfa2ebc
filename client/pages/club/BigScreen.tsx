import type { VNode } from 'preact';
import { standingsOf } from '../../../protocol/club/standings';
import { shownName } from '../../../protocol/names';
import { text as clubText } from '../../club/text';
import { useWakeLock } from '../../match-view/screen';
import { Icon } from '../../ui/Icon';
import { useTitle } from '../../ui/Page';
import { clubPath } from '../../ui/paths';
import { QRCode } from '../../ui/ShareLink';
import { useTicks } from '../../ui/timers';
import { useClub } from './context';
import { LiveBoards } from './LiveBoards';
import { Members } from './Members';
import { RoundList } from './Results';
import { Podium, StandingsTable } from './Standings';
import { Tables } from './Tables';
import { text } from './text';
import { Progress } from './Tournament';

/** Nobody scrolls a big screen, so a longer list is shown this many lines at a time. */
const LINES = 10;
const PAGE_MS = 8000;

function pageOf<Line>(lines: Line[]): Line[] {
  const page = Math.floor(performance.now() / PAGE_MS) % Math.ceil(lines.length / LINES);
  return lines.slice(page * LINES, (page + 1) * LINES);
}

/** The club for a room to read: the code to join by, the boards, the pairings and the table. */
export function BigScreen({ boards }: { boards: number }): VNode {
  const { club } = useClub();
  const { tournament, evening, locked, clubID } = club;
  useTitle(shownName(club.name));
  useWakeLock(true);
  useTicks(1000);
  const round = tournament?.rounds.at(-1);
  // A finished tournament gives way once people play on.
  const isShown =
    tournament &&
    (tournament.status === 'playing' || evening.matches.every(({ result }) => result));
  const standings = isShown && standingsOf(tournament);
  return (
    <main class="club-screen">
      <header class="row">
        <a class="icon-button" href={clubPath(clubID)} aria-label={clubText().back}>
          <Icon name="back" />
        </a>
        <h1 class="grow">
          <bdi translate={false}>{shownName(club.name)}</bdi>
        </h1>
        {standings && <Progress tournament={tournament} />}
      </header>
      <div class="stack">
        {standings && tournament.status === 'over' && <Podium standings={standings} />}
        <LiveBoards most={boards} />
        {standings && tournament.status === 'playing' && (
          <RoundList round={{ ...round!, matches: pageOf(round!.matches) }} />
        )}
        <Tables />
      </div>
      <div class="stack">
        {standings ? (
          <StandingsTable tournament={tournament} standings={pageOf(standings)} />
        ) : (
          <Members />
        )}
        {!locked && (
          <figure class="row">
            <QRCode url={location.origin + clubPath(clubID)} />
            <figcaption>{text().scanToJoin}</figcaption>
          </figure>
        )}
      </div>
    </main>
  );
}
