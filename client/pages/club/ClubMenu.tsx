// A club's invitation and menu, and the dialogs that they open.

import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { currentMembers } from '../../../protocol/club/club';
import { makeClubLink } from '../../../protocol/links';
import { leaveClub } from '../../club/current';
import { addMember, forgetClub, sendAction } from '../../club/requests';
import '../../match-view/menu.css';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { IconButton, type IconName } from '../../ui/Icon';
import { clubPath } from '../../ui/paths';
import { saveName } from '../../ui/player-name';
import { ShareLink } from '../../ui/ShareLink';
import { text as common } from '../../ui/text';
import { useClub } from './context';
import { NameInput, RequestForm } from './forms';
import { text } from './text';

/** Each is also the key of its title in `text`. */
type DialogName =
  | 'menu'
  | 'invite'
  | 'changeName'
  | 'otherDevice'
  | 'renameClub'
  | 'addPlayer'
  | 'leave';

export function Invitation(): VNode {
  const { club } = useClub();
  return (
    <>
      <p class="soft">{club.locked ? text().isLocked : text().inviteHelp}</p>
      <ShareLink url={location.origin + clubPath(club.clubID)} label={text().clubLink} />
    </>
  );
}

function Entries({ open }: { open: (name?: DialogName) => void }): VNode {
  const { club, me, isOrganiser, act } = useClub();
  const entry = (icon: IconName, name: DialogName) => (
    <Button icon={icon} label={text()[name]} onClick={() => open(name)} />
  );
  function toggleLock(): void {
    act({ type: 'lock', locked: !club.locked });
    open();
  }
  return (
    <div class="menu-group">
      <Button icon="expand" label={text().bigScreen} href={`${clubPath(club.clubID)}/screen`} />
      {me && entry('person', 'changeName')}
      {me && entry('device', 'otherDevice')}
      {isOrganiser && (
        <>
          {entry('options', 'renameClub')}
          {entry('person', 'addPlayer')}
          <Button
            icon="link"
            label={club.locked ? text().unlock : text().lock}
            onClick={toggleLock}
          />
        </>
      )}
      {me && entry('back', 'leave')}
    </div>
  );
}

function Leave(): VNode {
  const { session, club, me, isOrganiser } = useClub();
  const { route } = useLocation();
  if (isOrganiser && currentMembers(club).length > 1) return <p>{text().handOverFirst}</p>;
  async function leave(): Promise<void> {
    await sendAction(session, { type: 'remove', memberID: me!.memberID });
    forgetClub(club.clubID);
    leaveClub();
    route('/');
  }
  return (
    <RequestForm label={text().leave} send={leave}>
      <p>{text().leaveWhy}</p>
    </RequestForm>
  );
}

function Content({ name, open }: { name: DialogName; open: (name?: DialogName) => void }): VNode {
  const { session, club, me } = useClub();
  const nameForm = (
    label: string,
    value: string | undefined,
    send: (given: string) => Promise<unknown>,
  ) => (
    <RequestForm
      key={name}
      label={common().done}
      send={(field) => send(field('name'))}
      onDone={open}
    >
      <NameInput label={label} value={value} />
    </RequestForm>
  );
  switch (name) {
    case 'menu':
      return <Entries open={open} />;
    case 'invite':
      return <Invitation />;
    case 'leave':
      return <Leave />;
    case 'changeName':
      return nameForm(text().yourName, me?.name, async (given) => {
        await sendAction(session, { type: 'rename', memberID: me!.memberID, name: given });
        saveName(given);
      });
    case 'renameClub':
      return nameForm(text().clubName, club.name, (given) =>
        sendAction(session, { type: 'renameClub', name: given }),
      );
    case 'addPlayer':
      return nameForm(text().addPlayerHelp, '', (given) => addMember(session, given));
    case 'otherDevice':
      return (
        <>
          <p>{text().otherDeviceHelp}</p>
          <ShareLink url={location.origin + makeClubLink(session)} label={text().otherDevice} />
        </>
      );
  }
}

export function ClubMenu(): VNode {
  const [name, open] = useState<DialogName>();
  return (
    <>
      <IconButton icon="share" label={text().invite} onClick={() => open('invite')} />
      <IconButton icon="menu" label={text().menu} onClick={() => open('menu')} />
      {name && (
        <Dialog key={name} title={text()[name]} onClose={() => open(undefined)}>
          <Content name={name} open={open} />
        </Dialog>
      )}
    </>
  );
}
