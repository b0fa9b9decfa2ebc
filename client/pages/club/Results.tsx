// Matches as lines with their results, the organiser's way to enter one, and the club's past winners.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ClubMatch, Round } from '../../../protocol/club/club';
import { isolatedName } from '../../../protocol/names';
import { titleOf } from '../../games/describe';
import { listOf } from '../../match-view/names';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { language } from '../../ui/language';
import { matchPath } from '../../ui/paths';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { halves, text } from './text';

function scoreOf({ result }: ClubMatch): string {
  return result ? result.points.map(halves).join('–') : '…';
}

function ResultDialog({ match, onClose }: { match: ClubMatch; onClose: () => void }): VNode {
  const { nameOf, act } = useClub();
  const [first, second] = match.players.map(nameOf);
  const choices: [string, number[]][] = [
    [text().wins(first), [1, 0]],
    [text().draw, [0.5, 0.5]],
    [text().wins(second), [0, 1]],
    [text().nobodyScores, [0, 0]],
  ];
  function enter(points: number[]): void {
    act({ type: 'result', id: match.id, points });
    onClose();
  }
  return (
    <Dialog title={text().enterResult} onClose={onClose}>
      {match.matchID && !match.result && <p>{text().stopsMatch}</p>}
      {choices.map(([label, points]) => (
        <Button
          key={label}
          look={points.join() === match.result?.points.join() && 'primary'}
          label={<WithNames text={label} />}
          onClick={() => enter(points)}
        />
      ))}
    </Dialog>
  );
}

/** The names lead to the match. For the organiser of a tournament, the score is a button. */
function MatchLine({
  match,
  note,
  onEdit,
}: {
  match: ClubMatch;
  note?: string;
  onEdit?: () => void;
}): VNode {
  const { nameOf } = useClub();
  const { matchID, players, result } = match;
  const names = <WithNames text={players.map(nameOf).join(' – ')} />;
  const notes = [note, result && result.how !== 'played' && text().hows[result.how]];
  return (
    <li class="club-match row">
      {matchID ? <a href={matchPath(matchID)}>{names}</a> : <span>{names}</span>}
      <small class="soft grow">{notes.filter(Boolean).join(' · ')}</small>
      {onEdit ? (
        <Button
          label={result ? scoreOf(match) : text().result}
          title={text().enterResult}
          onClick={onEdit}
        />
      ) : (
        <strong>{scoreOf(match)}</strong>
      )}
    </li>
  );
}

export function RoundList({ round }: { round: Round }): VNode {
  const { isOrganiser, nameOf } = useClub();
  const [editedID, setEdited] = useState<number>();
  const edited = round.matches.find(({ id }) => id === editedID);
  const unpaired = [
    ...round.byes.map((id) => [id, text().entries.bye]),
    ...round.rests.map((id) => [id, text().entries.rest]),
  ];
  return (
    <>
      <ul class="club-list">
        {round.matches.map((match) => (
          <MatchLine
            key={match.id}
            match={match}
            onEdit={isOrganiser ? () => setEdited(match.id) : undefined}
          />
        ))}
        {unpaired.map(([memberID, why]) => (
          <li key={memberID} class="club-match row">
            <WithNames text={nameOf(memberID)} />
            <small class="soft">{why}</small>
          </li>
        ))}
      </ul>
      {edited && <ResultDialog match={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}

export function RecentMatches(): VNode | null {
  const { matches } = useClub().club.evening;
  if (matches.length === 0) return null;
  return (
    <section class="club-card card">
      <h2>{text().thisEvening}</h2>
      <ul class="club-list">
        {matches.toReversed().map((match) => (
          <MatchLine key={match.id} match={match} note={titleOf(match.terms.gameName)} />
        ))}
      </ul>
    </section>
  );
}

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString(language.value, { dateStyle: 'medium' });
}

export function PastWinners(): VNode | null {
  const { past } = useClub().club;
  if (past.length === 0) return null;
  return (
    <section class="club-card card">
      <h2>{text().pastWinners}</h2>
      <ul class="club-list">
        {past.map(({ startedAt, gameName, winners }) => (
          <li key={startedAt} class="club-match row">
            <strong class="grow">
              <WithNames text={listOf(winners.map(isolatedName))} />
            </strong>
            <small class="soft">{`${titleOf(gameName)} · ${dayOf(startedAt)}`}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
