import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sideOf } from '../../../protocol/table';
import { preferencesOf } from '../../storage/preferences';
import { language } from '../../ui/language';
import { Icon } from '../../ui/Icon';
import { LevelSelect } from '../../ui/LevelSelect';
import { ShareLink } from '../../ui/ShareLink';
import { SeatedName } from './NameField';
import type { OnlineMatch } from '../../session/online-session';
import { matchPath } from '../../storage/seats';
import { text } from './text';

export function MatchLink({ match }: { match: OnlineMatch }): VNode {
  // A chat app fetches the preview without saying whose language it should be in.
  const query = language.value === 'en' ? '' : `?lang=${language.value}`;
  const url = location.origin + matchPath(match.table.value.matchID) + query;
  return <ShareLink url={url} label={text().inviteLink} />;
}

function BotSeats({ match }: { match: OnlineMatch }): VNode {
  const table = match.table.value;
  const preferred = preferencesOf(match.card).level;
  const [level, setLevel] = useState(
    table.botLevels.findLast((offered) => offered <= preferred) ?? table.botLevels[0],
  );

  function seatButton(label: string, onMySide: boolean): VNode | undefined {
    const mySide = sideOf(table, match.mine[0]);
    const seat = table.seats.find(
      ({ id, name }) => name === undefined && (sideOf(table, id) === mySide) === onMySide,
    );
    if (!seat) return undefined;
    const action = { type: 'seatBot', seat: seat.id, level } as const;
    return (
      <button
        type="button"
        class="button grow"
        disabled={!match.may(action)}
        onClick={() => match.act(action)}
      >
        <Icon name="bot" />
        {label}
      </button>
    );
  }

  const partnered = table.sides.length < table.seats.length;
  return (
    <div class="bot-seats" role="group" aria-label={text().seatBot}>
      {partnered ? <span>{text().seatBot}</span> : seatButton(text().seatBot, false)}
      <LevelSelect levels={table.botLevels} value={level} onChange={setLevel} />
      {partnered && (
        <div class="row">
          {seatButton(text().partner, true)}
          {seatButton(text().opponent, false)}
        </div>
      )}
    </div>
  );
}

/** What a seated player sees until the table is full. */
export function Invite({ match }: { match: OnlineMatch }): VNode {
  const { maker, botLevels } = match.table.value;
  return (
    <>
      <h2>{text().invite}</h2>
      <MatchLink match={match} />
      <SeatedName match={match} />
      {maker === match.mine[0] && botLevels.length > 0 && <BotSeats match={match} />}
    </>
  );
}
