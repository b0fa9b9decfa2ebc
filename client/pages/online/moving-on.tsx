// What a group can do together after a match by link, beside a rematch: another game, or a club.

import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect, useRef, useState } from 'preact/hooks';
import * as v from 'valibot';
import type { Terms } from '../../../protocol/table';
import type { OnlineSession } from '../../session/online-session';
import { writeTabNote } from '../../storage/tab-notes';
import { refusalCodeOf } from '../../transport/request';
import { Button } from '../../ui/Button';
import { clubPath } from '../../ui/paths';
import { text as common } from '../../ui/text';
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

type Games = typeof import('../../games/terms');

function Proposal({ session, games, onDone }: AnotherGameProps & { games: Games }): VNode {
  const { gameName, seats: taken, clock } = session.table.value;
  const seats = { least: taken.length };
  const [terms, setTerms] = useState<Terms>(() => {
    const cards = games.gamesFor(seats);
    const usual = games.usualTerms(cards.find(({ name }) => name !== gameName) ?? cards[0], seats);
    return { ...usual, clock: clock?.control };
  });
  function offer(): void {
    session.act({ type: 'rematch', terms });
    onDone();
  }
  return (
    <>
      <games.TermsPicker seats={seats} terms={terms} onChange={setTerms} />
      <Button look="primary" label={text().proposeGame} onClick={offer} />
    </>
  );
}

interface AnotherGameProps {
  session: OnlineSession;
  onDone: () => void;
}

/** Its choices are fetched only now, since most matches are never followed by another game. */
export function AnotherGame(props: AnotherGameProps): VNode | null {
  const { value: games, failed } = useLoaded(() => import('../../games/terms'));
  if (failed) return <p class="error">{common().notLoadedWhy}</p>;
  return games ? <Proposal {...props} games={games} /> : null;
}

/** The buttons under a result. */
export function MovingOn({
  session,
  onAnotherGame,
}: {
  session: OnlineSession;
  onAnotherGame: () => void;
}): VNode | null {
  const [isMaking, setMaking] = useState(false);
  const { unlisted, arranged, rematch } = session.table.value;
  const clubID = clubOf(session);
  if (!session.cursor.over.value || arranged) return null;

  async function makeClub(): Promise<void> {
    setMaking(true);
    try {
      const { createClub } = await import('../../club/requests');
      session.chat.say({ club: await createClub(ownName(session)) });
    } catch (error) {
      session.showRefusal(refusalCodeOf(error));
      setMaking(false);
    }
  }

  const mayMakeClub = unlisted && !clubID && session.seat.value && rematch?.matchID === undefined;
  return (
    <>
      {session.mayAct({ type: 'rematch' }) && (
        <Button look="small" label={text().anotherGame} onClick={onAnotherGame} />
      )}
      {mayMakeClub && (
        <Button look="small" label={text().makeClub} disabled={isMaking} onClick={makeClub} />
      )}
      {clubID && <Button look="small" label={text().toClub} href={clubPath(clubID)} />}
    </>
  );
}
