import { effect } from '@preact/signals';
import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { currentMembers } from '../../../protocol/club/club';
import { findClubLink } from '../../../protocol/links';
import { shownName } from '../../../protocol/names';
import type { RefusalCode } from '../../../protocol/refusals';
import { Chat, ChatButton } from '../../chat/Chat';
import { enterClub, leaveClub } from '../../club/current';
import { fetchClub, joinClub, sendAction } from '../../club/requests';
import { ClubSession, nameIn } from '../../club/session';
import { roomForChat } from '../../match-view/screen';
import { findClub, saveClub } from '../../storage/clubs';
import { readTabNote, writeTabNote } from '../../storage/tab-notes';
import { fetchDeviceMatches } from '../../transport/lists';
import { refusalCodeOf } from '../../transport/request';
import { Confirm } from '../../ui/Confirm';
import { LoadingPage, Notice, Page } from '../../ui/Page';
import { refusalText } from '../../ui/refusals';
import { text as common } from '../../ui/text';
import { useTimeout } from '../../ui/timers';
import type { Visit } from '../visit';
import { BigScreen } from './BigScreen';
import './club.css';
import { ClubMenu, Invitation } from './ClubMenu';
import { ClubContext, useClub, type ShownClub } from './context';
import { OwnNameInput, Refused, RequestForm } from './forms';
import { LiveBoards } from './LiveBoards';
import { Members } from './Members';
import { NewTournament } from './NewTournament';
import { PastWinners } from './Past';
import { RecentMatches } from './Results';
import { Calls, Tables } from './Tables';
import { text } from './text';
import { TournamentCard } from './Tournament';

const REFUSAL_SHOWN_MS = 6000;

/** The boards that a member's page, and a big screen, show live. Each holds a socket to its match. */
const LIVE_BOARDS = { page: 4, screen: 3 };

/** Provides the club once it has arrived, and shows whatever goes wrong with it. */
function Connected({
  session,
  children,
}: {
  session: ClubSession;
  children: ComponentChildren;
}): VNode {
  const [refused, setRefused] = useState<{ code: RefusalCode }>();
  useTimeout(refused, REFUSAL_SHOWN_MS, () => setRefused(undefined));
  const [club, you, closed] = [session.club.value, session.you.value, session.refusal.value];
  const isLost = session.connection.value === 'lost';
  if (closed && closed !== 'bad-credentials') {
    const detail = closed === 'replaced' ? text().replaced : refusalText()[closed];
    return (
      <Notice
        title={text().unavailable}
        detail={detail}
        offerReload={closed !== 'club-not-found'}
      />
    );
  }
  if (!club) {
    if (isLost)
      return <Notice title={common().notLoaded} detail={common().notLoadedWhy} offerReload />;
    return <LoadingPage />;
  }
  const shown: ShownClub = {
    ...you,
    session,
    club,
    me: club.members.find(({ memberID }) => memberID === you.memberID),
    nameOf: (memberID) => nameIn(club, memberID),
    act: (action) =>
      void sendAction(session, action).catch((error) => setRefused({ code: refusalCodeOf(error) })),
  };
  const code = refused?.code ?? (isLost ? 'offline' : undefined);
  return (
    <ClubContext.Provider value={shown}>
      {children}
      {code && (
        <div class="club-trouble card">
          <Refused code={code} />
        </div>
      )}
    </ClubContext.Provider>
  );
}

function Join(): VNode {
  const { session, club, isOrganiser } = useClub();
  async function join(name: string): Promise<void> {
    if (isOrganiser) await sendAction(session, { type: 'enter', name });
    else session.connect(await joinClub(club.clubID, name));
  }
  return (
    <section class="club-card club-call club-join card stack">
      {session.refusal.value && <p role="alert">{text().noLongerMember}</p>}
      {club.locked && !isOrganiser ? (
        <p>{refusalText()['club-locked']}</p>
      ) : (
        <RequestForm label={text().join} send={(field) => join(field('name'))}>
          <OwnNameInput />
        </RequestForm>
      )}
    </section>
  );
}

function ClubView(): VNode {
  const { session, club, me, isOrganiser } = useClub();
  const isAlone = currentMembers(club).length < 2;
  const isNew = !club.tournament && club.evening.matches.length === 0;
  const isRunning = club.tournament?.status === 'playing';
  // Between a join and the new connection, the page is a member's although it cannot tell yet.
  const isGuest = !me && (!session.key || session.connection.value === 'open');
  return (
    <Page title={shownName(club.name)}>
      <div class="club-title row">
        <h1 class="grow">
          <bdi translate={false}>{shownName(club.name)}</bdi>
        </h1>
        {me && !roomForChat.value && <ChatButton conversation={session.conversation} />}
        <ClubMenu />
      </div>
      <div class="club-columns">
        <div class="stack">
          {isGuest && <Join />}
          {me && (isAlone || (isOrganiser && isNew)) && (
            <section class="club-card card stack">
              <h2>{text().invite}</h2>
              <Invitation />
            </section>
          )}
          <Calls />
          {isRunning && <TournamentCard />}
          <LiveBoards most={LIVE_BOARDS.page} />
          {!isRunning && club.tournament && <TournamentCard />}
          <Tables />
          {isOrganiser && !isRunning && !isAlone && <NewTournament />}
        </div>
        <div class="stack">
          <Members />
          {me && roomForChat.value && (
            <section class="club-card card">
              <Chat conversation={session.conversation} />
            </section>
          )}
          <RecentMatches />
          <PastWinners />
        </div>
      </div>
    </Page>
  );
}

interface Arrival {
  /** The key of a private link, for a browser that is another member here already. */
  otherKey?: string;
}

/** Finds this browser's key: in a private link, which is then taken out of the address, or with the cookie. */
async function arrive(clubID: string): Promise<Arrival> {
  const { key } = findClubLink(location.href) ?? {};
  history.replaceState(history.state, '', location.pathname + location.search);
  if (!findClub(clubID)) await fetchDeviceMatches().catch(() => {});
  const held = findClub(clubID)?.key;
  if (key && !held) saveClub({ clubID, name: '', key });
  if (!key || !held || key === held) return {};
  // A link that opens nothing must not cost the membership.
  return fetchClub({ clubID, key }).then(
    () => ({ otherKey: key }),
    () => ({}),
  );
}

/** Whoever is brought along from a match has given their name there. */
function useJoinOnArrival(session: ClubSession): void {
  useEffect(() => {
    const note = `join:${session.clubID}`;
    const name = readTabNote(note);
    writeTabNote(note, '');
    // If this fails, the page's form is there.
    if (name && !session.key)
      joinClub(session.clubID, name).then(
        (key) => session.connect(key),
        () => {},
      );
  }, []);
}

function Entered({ session, otherKey }: Arrival & { session: ClubSession }): VNode {
  const [offered, setOffered] = useState(otherKey);
  useJoinOnArrival(session);
  // A private link that is opened in this tab changes only the fragment.
  useEffect(() => {
    const reload = () => location.reload();
    addEventListener('hashchange', reload);
    return () => removeEventListener('hashchange', reload);
  }, []);
  return (
    <Connected session={session}>
      <ClubView />
      {offered && (
        <Confirm
          title={text().useLink}
          consequence={text().useLinkWhy}
          onYes={() => session.connect(offered)}
          onClose={() => setOffered(undefined)}
        />
      )}
    </Connected>
  );
}

/** It is nobody's page, so no match calls it away. */
function Screen({ session }: { session: ClubSession }): VNode {
  useLayoutEffect(() => {
    leaveClub();
    return () => session.stop();
  }, []);
  return (
    <Connected session={session}>
      <BigScreen boards={LIVE_BOARDS.screen} />
    </Connected>
  );
}

/** Waits for the club, or for the reason why it does not come. */
async function firstAnswer({ connection, refusal }: ClubSession): Promise<void> {
  let stop!: () => void;
  await new Promise<void>((resolve) => {
    stop = effect(() => {
      if (connection.value !== 'connecting' || refusal.value) resolve();
    });
  });
  stop();
}

/** The Worker renders a guest's page, which stays until the socket has brought this visitor's. */
export async function open({
  params: { clubID, part },
  club,
  isMissing,
}: Visit): Promise<FunctionComponent> {
  if (import.meta.env.PRERENDER || part === 'screen') {
    const guest = new ClubSession(clubID);
    if (import.meta.env.PRERENDER) {
      guest.club.value = club;
      guest.here.value = club?.here ?? [];
      if (isMissing) guest.refusal.value = 'club-not-found';
    } else await firstAnswer(guest);
    return () => (part === 'screen' ? <Screen session={guest} /> : <Entered session={guest} />);
  }
  const arrival = await arrive(clubID);
  const session = enterClub(clubID);
  await firstAnswer(session);
  return () => <Entered session={session} {...arrival} />;
}
