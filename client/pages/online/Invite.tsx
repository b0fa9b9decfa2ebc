import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sideOf } from '../../../protocol/table';
import { useGame } from '../../games/context';
import { loadPreferences } from '../../storage/preferences';
import { Button } from '../../ui/Button';
import { language } from '../../ui/language';
import { LevelSelect } from '../../ui/LevelSelect';
import { ShareLink } from '../../ui/ShareLink';
import { SeatedName } from './NameField';
import type { OnlineSession } from '../../session/online-session';
import { matchPath } from '../../ui/paths';
import { text } from './text';

const START = { type: 'start' } as const;

export function MatchLink({ session }: { session: OnlineSession }): VNode {
  // A chat app fetches the link's preview without the reader's language, so the link names it.
  const query = language.value === 'en' ? '' : `?lang=${language.value}`;
  const url = location.origin + matchPath(session.table.value.matchID) + query;
  return <ShareLink url={url} label={text().inviteLink} />;
}

function BotSeats({ session }: { session: OnlineSession }): VNode {
  const table = session.table.value;
  const { card } = useGame();
  const preferred = loadPreferences(card).level;
  const [level, setLevel] = useState(
    table.botLevels.findLast((offered) => offered <= preferred) ?? table.botLevels[0],
  );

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
    <div class="bot-seats" role="group" aria-label={text().seatBot}>
      {partnered ? <span>{text().seatBot}</span> : seatButton(text().seatBot, false)}
      <LevelSelect card={card} levels={table.botLevels} value={level} onChange={setLevel} />
      {partnered && (
        <div class="row">
          {seatButton(text().partner, true)}
          {seatButton(text().opponent, false)}
        </div>
      )}
    </div>
  );
}

/** What a seated player sees until the table is full, or its maker starts with fewer. */
export function Invite({ session }: { session: OnlineSession }): VNode {
  const { card } = useGame();
  const { maker, botLevels, seats } = session.table.value;
  const count = seats.filter(({ name }) => name !== undefined).length;
  const mayStart = count > 1 && card.playerCounts.includes(count) && session.mayAct(START);
  return (
    <>
      <h2>{text().invite}</h2>
      <MatchLink session={session} />
      <SeatedName session={session} />
      {maker === session.mySeats[0] && botLevels.length > 0 && <BotSeats session={session} />}
      {mayStart && (
        <button type="button" class="button" onClick={() => session.act(START)}>
          {text().startWith(count)}
        </button>
      )}
    </>
  );
}
