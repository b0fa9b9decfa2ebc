// Matches as lines with their results, and the organiser's way to enter one.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isRunning, type ClubMatch, type Round } from '../../../protocol/club/club';
import { text as clubText } from '../../club/text';
import { titleOf } from '../../games/describe';
import { halves } from '../../match-view/names';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { language } from '../../ui/language';
import { matchPath } from '../../ui/paths';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { text } from './text';

/** One entry for each seat, as a line: "A – B" or, with partners, "A & C – B & D". */
export function bySide(entries: string[], sides = entries.map((_, seat) => [seat])): string {
  return sides.map((side) => side.map((seat) => entries[seat]).join(' & ')).join(' – ');
}

function scoreOf({ result, sides }: ClubMatch): string {
  if (!result) return '…';
  return (sides?.map(([seat]) => result.points[seat]) ?? result.points).map(halves).join('–');
}

function ResultDialog({ match, onClose }: { match: ClubMatch; onClose: () => void }): VNode {
  const { nameOf, act } = useClub();
  const names = match.players.map(nameOf);
  const choices: [string, number[]][] = [
    [clubText().wins(names[0]), [1, 0]],
    [text().draw, [0.5, 0.5]],
    [clubText().wins(names[1]), [0, 1]],
    [text().nobodyScores, [0, 0]],
  ];
  function enter(event: SubmitEvent): void {
    const form = new FormData(event.target as HTMLFormElement, event.submitter);
    const [, points] = choices[Number(form.get('choice'))];
    const given = form.getAll('score');
    const scores = given.some(Boolean) ? given.map(Number) : undefined;
    act({ type: 'result', id: match.id, points, scores });
    onClose();
  }
  return (
    <Dialog title={text().enterResult} onClose={onClose}>
      <form class="stack" method="dialog" onSubmit={enter}>
        {isRunning(match) && <p>{text().stopsMatch}</p>}
        <details class="more-options" open={match.result?.scores !== undefined}>
          <summary>{text().scoresHelp}</summary>
          {names.map((name, seat) => (
            <label key={seat} class="club-match row">
              <span class="grow">
                <WithNames text={name} />
              </span>
              <input
                class="input club-points"
                type="number"
                name="score"
                defaultValue={match.result?.scores?.[seat]}
                // Enter would give the match to whoever is named first.
                onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
              />
            </label>
          ))}
        </details>
        {choices.map(([label, points], index) => (
          <Button
            key={label}
            type="submit"
            name="choice"
            value={index}
            look={points.join() === match.result?.points.join() && 'primary'}
            label={<WithNames text={label} />}
          />
        ))}
      </form>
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
  const names = <WithNames text={bySide(players.map(nameOf), match.sides)} />;
  const Line = (matchID ? 'a' : 'div') as 'a';
  const scores =
    match.players.length === 2 && result?.scores?.some(Boolean) && result.scores.join('–');
  const notes = [note, scores, result && result.how !== 'played' && text().hows[result.how]];
  return (
    <li class="club-match row">
      <Line class="club-line grow" href={matchID && matchPath(matchID)}>
        {names}
        <small class="soft">{notes.filter(Boolean).join(' · ')}</small>
      </Line>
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

export function RoundList({ round, firstBoard = 1 }: { round: Round; firstBoard?: number }): VNode {
  const { club, isOrganiser, nameOf } = useClub();
  const [editedID, setEdited] = useState<number>();
  const edited = round.matches.find(({ id }) => id === editedID);
  const unpaired = [
    ...round.byes.map((id) => [id, text().entries.bye]),
    ...round.rests.map((id) => [id, text().entries.rest]),
  ];
  return (
    <>
      <ul class="club-list">
        {round.matches.map((match, index) => (
          <MatchLine
            key={match.id}
            match={match}
            note={club.tournament?.realBoards ? text().board(firstBoard + index) : undefined}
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
