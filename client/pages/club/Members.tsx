// Who is in the club, who is here, and the evening's score. A name opens what can be done with its member.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  activeIn,
  currentMembers,
  matchesOf,
  type Member,
  type MemberID,
} from '../../../protocol/club/club';
import { shownName } from '../../../protocol/names';
import { sendAction } from '../../club/requests';
import { halves } from '../../match-view/names';
import { Button } from '../../ui/Button';
import { Confirm } from '../../ui/Confirm';
import { Dialog } from '../../ui/Dialog';
import { text as common } from '../../ui/text';
import { WithNames } from '../../ui/WithNames';
import { useClub } from './context';
import { NameInput, RequestForm } from './forms';
import { GAMES_FOR_TWO, TableForm } from './Tables';
import { text } from './text';

const SHOWN_AT_FIRST = 12;

function MemberDialog({ member, onClose }: { member: Member; onClose: () => void }): VNode {
  const { session, club, me, isOrganiser, nameOf, act } = useClub();
  const [step, setStep] = useState<'rename' | 'remove' | 'handOver'>();
  const { memberID, name, paused } = member;
  if (step === 'remove' || step === 'handOver') {
    return (
      <Confirm
        title={text()[step]}
        consequence={text().consequences[step](nameOf(memberID))}
        onYes={() => act({ type: step, memberID })}
        onClose={onClose}
      />
    );
  }
  const rename = (given: string) => sendAction(session, { type: 'rename', memberID, name: given });
  return (
    <Dialog key={step} title={shownName(name)} onClose={onClose}>
      {step === 'rename' && (
        <RequestForm label={common().done} send={(field) => rename(field('name'))} onDone={onClose}>
          <NameInput label={text().rename} value={name} />
        </RequestForm>
      )}
      {!step && me && GAMES_FOR_TWO.length > 0 && <TableForm invited={memberID} onDone={onClose} />}
      {!step && isOrganiser && (
        <div class="club-buttons">
          {club.tournament?.status === 'playing' && (
            <Button
              look="quiet"
              label={paused ? text().resumeOther : text().pauseOther}
              onClick={() => act({ type: 'pause', memberID, paused: !paused })}
            />
          )}
          {(['rename', 'handOver', 'remove'] as const).map((each) => (
            <Button key={each} look="quiet" label={text()[each]} onClick={() => setStep(each)} />
          ))}
        </div>
      )}
    </Dialog>
  );
}

export function Members(): VNode {
  const { session, club, memberID: own, isOrganiser, nameOf } = useClub();
  const [chosen, setChosen] = useState<MemberID>();
  const [showsAll, setShowsAll] = useState(false);
  const here = session.here.value;
  const { score } = club.evening;
  const playing = matchesOf(club).flatMap(activeIn);
  const weigh = ({ memberID }: Member) =>
    (score[memberID]?.points ?? -1) * 10 + Number(here.includes(memberID));
  const members = currentMembers(club).toSorted((a, b) => weigh(b) - weigh(a));
  const shown = showsAll ? members : members.slice(0, SHOWN_AT_FIRST);
  const opened = members.find(({ memberID }) => memberID === chosen);

  function row({ memberID }: Member): VNode {
    const isHere = here.includes(memberID);
    const mayOpen = memberID !== own && (own !== undefined || isOrganiser);
    const Tag = mayOpen ? 'button' : 'div';
    const { points, played } = score[memberID] ?? {};
    const notes = [
      memberID === own && text().you,
      memberID === club.organiser && text().organiser,
      isHere && playing.includes(memberID) && text().playing,
    ];
    return (
      <Tag class="club-member row" onClick={mayOpen ? () => setChosen(memberID) : undefined}>
        <span
          class="club-dot"
          data-here={isHere}
          role="img"
          aria-label={isHere ? text().isHere : text().isAway}
        />
        <span class="truncate">
          <WithNames text={nameOf(memberID)} />
        </span>
        <small class="soft grow">{notes.filter(Boolean).join(' · ')}</small>
        {played > 0 && (
          <strong class="club-score" role="img" aria-label={text().scoreOf(points, played)}>
            {halves(points)}
            <small class="soft">/{played}</small>
          </strong>
        )}
      </Tag>
    );
  }

  return (
    <section class="club-card card stack">
      <div class="row">
        <h2 class="grow">{text().members}</h2>
        <span class="soft">{text().hereOf(here.length, members.length)}</span>
      </div>
      <ul class="club-list">
        {shown.map((member) => (
          <li key={member.memberID}>{row(member)}</li>
        ))}
      </ul>
      {Object.keys(score).length > 0 && <small class="soft">{text().scoreHelp}</small>}
      {shown.length < members.length && (
        <Button look="quiet" label={text().showAll} onClick={() => setShowsAll(true)} />
      )}
      {opened && <MemberDialog member={opened} onClose={() => setChosen(undefined)} />}
    </section>
  );
}
