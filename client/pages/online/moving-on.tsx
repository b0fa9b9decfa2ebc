// What a group can do together after a match by link, beside a rematch: another game, or a club.

import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { OnlineSession } from '../../session/online-session';
import { writeTabNote } from '../../storage/tab-notes';
import { refusalCodeOf } from '../../transport/request';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { clubPath } from '../../ui/paths';
import { useLoaded } from '../../ui/use-loaded';
import { text } from './text';

/** A player says this in the chat, which reaches the spectators too, and waits for those who are away. */
const clubLineSchema = v.object({ club: v.pipe(v.string(), v.regex(/^[a-z\d]{16}$/i)) });

/** The first counts, in case two players make a club at once. Strangers at an open table make none. */
function clubOf({ chat, table }: OnlineSession): string | undefined {
  const payloads = table.value.unlisted ? chat.lines.value.map(({ payload }) => payload) : [];
  return payloads.find((payload) => v.is(clubLineSchema, payload))?.club;
}

function ownName({ table, seat }: OnlineSession): string {
  return table.value.seats.find(({ id }) => id === seat.value?.playerID)?.name ?? '';
}

/** Takes this page to a club that is made while it is open. A player is let in under their name. */
export function useClubInvitation(session: OnlineSession): void {
  const { route } = useLocation();
  const clubID = clubOf(session);
  const isEnded = session.connection.value === 'open' && session.table.value.status === 'over';
  const hadNone = useRef(false);
  useEffect(() => {
    if (isEnded && !clubID) hadNone.current = true;
    if (!clubID || !hadNone.current) return;
    writeTabNote(`join:${clubID}`, ownName(session));
    route(clubPath(clubID));
  }, [clubID, isEnded]);
}

type TermsModule = typeof import('../../games/terms');

function AnotherGame({
  session,
  games,
  onClose,
}: {
  session: OnlineSession;
  games: TermsModule;
  onClose: () => void;
}): VNode {
  const { gameName, seats: taken, clock } = session.table.value;
  const seats = { least: taken.length };
  const [terms, setTerms] = useState(() => {
    const cards = games.gamesFor(seats);
    const usual = games.usualTerms(cards.find(({ name }) => name !== gameName) ?? cards[0], seats);
    return { ...usual, ...(clock && { clock: clock.control }) };
  });
  function offer(): void {
    session.act({ type: 'rematch', terms });
    onClose();
  }
  return (
    <Dialog title={text().anotherGame} onClose={onClose}>
      <games.TermsPicker seats={seats} terms={terms} onChange={setTerms} />
      <Button look="primary" label={text().proposeGame} onClick={offer} />
    </Dialog>
  );
}

/** The buttons under a result. */
export function MovingOn({ session }: { session: OnlineSession }): VNode | null {
  const [state, setState] = useState<'choosing' | 'making'>();
  const { value: games } = useLoaded(() => import('../../games/terms'), state === 'choosing');
  const { unlisted, arranged, rematch } = session.table.value;
  const clubID = clubOf(session);
  if (!session.cursor.over.value || arranged) return null;

  async function makeClub(): Promise<void> {
    setState('making');
    try {
      const { createClub } = await import('../../club/requests');
      session.chat.say({ club: await createClub(ownName(session)) });
    } catch (error) {
      session.showRefusal(refusalCodeOf(error));
      setState(undefined);
    }
  }

  const mayMakeClub = unlisted && !clubID && session.seat.value && rematch?.matchID === undefined;
  return (
    <>
      {session.mayAct({ type: 'rematch' }) && (
        <Button look="small" label={text().anotherGame} onClick={() => setState('choosing')} />
      )}
      {mayMakeClub && (
        <Button
          look="small"
          label={text().makeClub}
          disabled={state === 'making'}
          onClick={makeClub}
        />
      )}
      {clubID && <Button look="small" label={text().toClub} href={clubPath(clubID)} />}
      {state === 'choosing' && games && (
        <AnotherGame session={session} games={games} onClose={() => setState(undefined)} />
      )}
    </>
  );
}
