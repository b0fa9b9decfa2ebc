import type { VNode } from 'preact';
import { isRunning, matchesOf, type Round } from '../../../protocol/club/club';
import { standingsOf, type Standing } from '../../../protocol/club/standings';
import { shownName } from '../../../protocol/names';
import { text as clubText } from '../../club/text';
import { useWakeLock } from '../../match-view/screen';
import { Icon } from '../../ui/Icon';
import { useTitle } from '../../ui/Page';
import { clubPath } from '../../ui/paths';
import { QRCode } from '../../ui/ShareLink';
import { useTicks } from '../../ui/timers';
import './big-screen.css';
import { useClub } from './context';
import { LiveBoards } from './LiveBoards';
import { Members } from './Members';
import { RoundList } from './Results';
import { Podium, StandingsTable } from './Standings';
import { Tables } from './Tables';
import { text } from './text';
import { Progress } from './Tournament';

/** Nobody scrolls a big screen, so long lists take turns. The leaders stay in view. */
const LINES = { pairings: 20, pairingsUnderBoards: 8, leaders: 3, others: 7 };
const PAGE_MS = 8000;

/** Where the part of a list starts that is to be shown now. */
function pageStart(length: number, lines: number): number {
  return (Math.floor(performance.now() / PAGE_MS) % Math.max(1, Math.ceil(length / lines))) * lines;
}

function ShownRound({ round }: { round: Round }): VNode {
  const hasBoards = matchesOf(useClub().club).some(isRunning);
  const lines = hasBoards ? LINES.pairingsUnderBoards : LINES.pairings;
  const start = pageStart(round.matches.length, lines);
  const matches = round.matches.slice(start, start + lines);
  return <RoundList round={{ ...round, matches }} firstBoard={start + 1} />;
}

function shownRows(standings: Standing[]): Standing[] {
  const start = LINES.leaders + pageStart(standings.length - LINES.leaders, LINES.others);
  return [...standings.slice(0, LINES.leaders), ...standings.slice(start, start + LINES.others)];
}

/** The club for a room to read: the code to join by, the boards, the pairings and the table. */
export function BigScreen({ boards }: { boards: number }): VNode {
  const { club } = useClub();
  const { tournament, evening, locked, clubID } = club;
  useTitle(shownName(club.name));
  useWakeLock(true);
  useTicks(1000);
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
          <ShownRound round={tournament.rounds.at(-1)!} />
        )}
        <Tables />
      </div>
      <div class="stack">
        {standings ? (
          <StandingsTable tournament={tournament} standings={shownRows(standings)} />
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
