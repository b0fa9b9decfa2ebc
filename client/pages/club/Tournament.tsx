// The club's latest tournament: where it stands, its tables, and what a member or the organiser can do.

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Tournament } from '../../../protocol/club/club';
import { standingsOf } from '../../../protocol/club/standings';
import { countdownOf, text as clubText, whenOf } from '../../club/text';
import { describeTerms } from '../../games/describe';
import { download } from '../../match-view/downloads';
import { Button } from '../../ui/Button';
import { Choice } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { NotificationSetting } from '../../ui/NotificationSetting';
import { ShareText } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { useTicks } from '../../ui/timers';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { dayOf, RoundList } from './Results';
import { writeCsv, writeMessage } from './sharing';
import { Podium, StandingsTable } from './Standings';
import { text } from './text';

function describeTournament({ terms, format, realBoards }: Tournament): string {
  return [
    describeTerms(terms),
    text().formats[format],
    ...(realBoards ? [text().ways.real] : []),
  ].join(' · ');
}

/** The round, and what it is waiting for. */
export function Progress({ tournament }: { tournament: Tournament }): VNode {
  const { session } = useClub();
  const { status, rounds, roundCount, nextRoundAt, isLastRound, startedAt } = tournament;
  useTicks(nextRoundAt === undefined ? undefined : 1000);
  const { matches, closesAt } = rounds.at(-1)!;
  const waitsFor = nextRoundAt
    ? [text().nextRoundIn(countdownOf(nextRoundAt - session.serverNow()))]
    : [
        text().stillPlaying(matches.filter(({ result }) => !result).length),
        ...(closesAt ? [text().closes(whenOf(closesAt))] : []),
      ];
  const isOver = status === 'over';
  return (
    <div class="club-line">
      <h2>
        {isOver
          ? text().finalStandings
          : text().roundOf(rounds.length, isLastRound ? rounds.length : roundCount)}
      </h2>
      <span>{isOver ? dayOf(startedAt) : waitsFor.join(' · ')}</span>
      <small class="soft">{describeTournament(tournament)}</small>
    </div>
  );
}

/** Says why the member has no match in this round, and lets them pause or come back. */
function OwnPart({ tournament }: { tournament: Tournament }): VNode | null {
  const { me, nameOf, act } = useClub();
  if (!me) return null;
  const { memberID, paused } = me;
  const { matches, byes, rests } = tournament.rounds.at(-1)!;
  const board = matches.findIndex(({ players }) => players.includes(memberID));
  const opponent = matches[board]?.players.find((id) => id !== memberID);
  const isAtBoard = tournament.realBoards && opponent && !matches[board].result;
  const unpaired = byes.includes(memberID)
    ? 'bye'
    : rests.includes(memberID)
      ? 'rest'
      : 'nextRound';
  const part = paused ?? (board >= 0 ? 'in' : unpaired);
  return (
    <div class="row">
      <p class="grow" role="status">
        <WithNames
          text={
            isAtBoard
              ? `${text().board(board + 1)}: ${text().against(nameOf(opponent))}`
              : text().ownPart[part]
          }
        />
      </p>
      <Button
        look={paused && 'primary'}
        label={paused ? text().resume : text().pause}
        onClick={() => act({ type: 'pause', memberID, paused: !paused })}
      />
    </div>
  );
}

function EndDialog({ onClose }: { onClose: () => void }): VNode {
  const { act } = useClub();
  function finish(now: boolean): void {
    act({ type: 'finish', now });
    onClose();
  }
  return (
    <Dialog title={text().end} onClose={onClose}>
      <p>{text().endHelp}</p>
      <Button look="primary" label={text().endAfterRound} onClick={() => finish(false)} />
      <Button label={text().endNow} onClick={() => finish(true)} />
    </Dialog>
  );
}

function ShareDialog({
  tournament,
  onClose,
}: {
  tournament: Tournament;
  onClose: () => void;
}): VNode {
  const { club } = useClub();
  const [hasFailed, setFailed] = useState(false);
  const heading = `${describeTournament(tournament)} · ${dayOf(tournament.startedAt)}`;
  const save = () =>
    writeCsv(club, tournament).then(
      (csv) => download(`${tournament.terms.gameName}-tournament`, 'csv', csv),
      () => setFailed(true),
    );
  return (
    <Dialog title={text().share} onClose={onClose}>
      <ShareText message={writeMessage(club, tournament, heading)} label={text().standings} />
      <Button icon="download" label={text().saveCsv} onClick={save} />
      {hasFailed && (
        <p class="error" role="alert">
          {common().notLoadedWhy}
        </p>
      )}
    </Dialog>
  );
}

const VIEWS = ['standings', 'rounds', 'crossTable'] as const;

export function TournamentCard(): VNode {
  const { club, me, isOrganiser, act } = useClub();
  const tournament = club.tournament!;
  const { status, rounds, nextRoundAt, roundDays, realBoards } = tournament;
  const isRunning = status === 'playing';
  const standings = useMemo(() => standingsOf(tournament), [tournament]);
  const [chosen, setView] = useState<(typeof VIEWS)[number]>();
  // On real boards, people come here to find their opponent.
  const view = chosen ?? (realBoards && isRunning ? 'rounds' : 'standings');
  const [dialog, setDialog] = useState<'share' | 'end'>();
  const close = () => setDialog(undefined);
  return (
    <section class="club-card club-tournament card stack" aria-label={text().tournament}>
      <Progress tournament={tournament} />
      {isOrganiser && nextRoundAt && (
        <Button
          look="primary"
          label={text().nextRoundNow}
          onClick={() => act({ type: 'nextRound' })}
        />
      )}
      {isRunning ? <OwnPart tournament={tournament} /> : <Podium standings={standings} />}
      <Choice
        label={text().show}
        choices={VIEWS.map((value) => ({ value, label: text()[value] }))}
        value={view}
        onChange={setView}
      />
      {view !== 'rounds' && (
        <StandingsTable
          tournament={tournament}
          standings={standings}
          isCross={view === 'crossTable'}
        />
      )}
      {view === 'rounds' &&
        rounds
          .map((round, index) => (
            <details key={index} open={index === rounds.length - 1}>
              <summary>{clubText().round(index + 1)}</summary>
              <RoundList round={round} />
            </details>
          ))
          .toReversed()}
      {isRunning && roundDays && me && <NotificationSetting />}
      <div class="club-buttons">
        <Button look="quiet" icon="share" label={text().share} onClick={() => setDialog('share')} />
        {isOrganiser && isRunning && (
          <Button look="quiet" icon="flag" label={text().end} onClick={() => setDialog('end')} />
        )}
      </div>
      {dialog === 'share' && <ShareDialog tournament={tournament} onClose={close} />}
      {dialog === 'end' && isRunning && <EndDialog onClose={close} />}
    </section>
  );
}
