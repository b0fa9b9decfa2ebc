import type { VNode } from 'preact';
import { playerCountsOf } from '../../../protocol/presets';
import { sideOf } from '../../../protocol/table';
import { useGame } from '../../games/context';
import { strongerSeatOf } from '../../games/presets';
import { loadPreferences } from '../../storage/preferences';
import { Button } from '../../ui/Button';
import { language } from '../../ui/language';
import { ShareLink } from '../../ui/ShareLink';
import { SeatedName } from './NameField';
import type { OnlineSession } from '../../session/online-session';
import { matchPath } from '../../ui/paths';
import { spellTerms, useSeeking } from './seeking';
import { text } from './text';

const START = { type: 'start' } as const;

export function MatchLink({ session }: { session: OnlineSession }): VNode {
  // A chat app fetches the link's preview without the reader's language, so the link names it.
  const query = language.value === 'en' ? '' : `?lang=${language.value}`;
  const url = location.origin + matchPath(session.table.value.matchID) + query;
  return <ShareLink url={url} label={text().inviteLink} />;
}

/** The bot is the one that this person would meet from the home page, or the host's next below it. */
function BotSeats({ session }: { session: OnlineSession }): VNode {
  const table = session.table.value;
  const preferred = loadPreferences(useGame().card).level;
  const level = table.botLevels.findLast((offered) => offered <= preferred) ?? table.botLevels[0];

  function seatButton(label: string, onMySide: boolean): VNode | undefined {
    const mySide = sideOf(table, session.mySeats[0]);
    const seat = table.seats.find(
      ({ id, name }) => name === undefined && (sideOf(table, id) === mySide) === onMySide,
    );
    if (!seat) return undefined;
    const action = { type: 'seatBot', seat: seat.id, level } as const;
    return (
      <Button
        look="grow"
        icon="bot"
        label={label}
        disabled={!session.mayAct(action)}
        onClick={() => session.act(action)}
      />
    );
  }

  const partnered = table.sides.length < table.seats.length;
  return (
    <div class="bot-seats row" role="group" aria-label={text().seatBot}>
      {partnered && <span>{text().seatBot}</span>}
      {partnered && seatButton(text().partner, true)}
      {seatButton(partnered ? text().opponent : text().seatBot, false)}
    </div>
  );
}

/** What a seated player sees until the table is full, or its maker starts with fewer. */
export function Invite({ session }: { session: OnlineSession }): VNode {
  const { card } = useGame();
  const { maker, botLevels, seats } = session.table.value;
  const count = seats.filter(({ name }) => name !== undefined).length;
  const { setupData } = session.record();
  const mayStart =
    count > 1 && playerCountsOf(card, setupData).includes(count) && session.mayAct(START);
  const mayAddBot = maker === session.mySeats[0] && botLevels.length > 0;
  const { seeking, other } = useSeeking(session);
  const stronger = strongerSeatOf(card, setupData);
  const isGuests = stronger !== undefined && seats[Number(stronger)]?.name === undefined;
  return (
    <>
      <h2>{seeking ? text().seeking : text().invite}</h2>
      {isGuests && <p class="soft">{text().guestIsStronger(card.seatLabel(stronger))}</p>}
      {seeking ? <p>{text().seekingHelp(mayAddBot)}</p> : <MatchLink session={session} />}
      {other && (
        <Button
          label={text().otherTable(spellTerms(card, other))}
          href={matchPath(other.matchID)}
        />
      )}
      <SeatedName session={session} />
      {mayAddBot && <BotSeats session={session} />}
      {mayStart && (
        <button type="button" class="button" onClick={() => session.act(START)}>
          {text().startWith(count)}
        </button>
      )}
    </>
  );
}
