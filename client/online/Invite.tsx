import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sideOf } from '../../protocol/table';
import { preferencesOf } from '../home/preferences';
import { Icon } from '../ui/Icon';
import { LevelSelect } from '../ui/LevelSelect';
import { ShareLink } from '../ui/ShareLink';
import { SeatedName } from './NameField';
import type { OnlineMatch } from './online-match';
import { matchPath } from './seats';
import { text } from './text';

export function MatchLink({ match }: { match: OnlineMatch }): VNode {
  return (
    <ShareLink
      url={location.origin + matchPath(match.table.value.matchID)}
      label={text().inviteLink}
    />
  );
}

function BotSeats({ match }: { match: OnlineMatch }): VNode {
  const table = match.table.value;
  const preferred = preferencesOf(match.card).level;
  const [level, setLevel] = useState(
    table.botLevels.findLast((offered) => offered <= preferred) ?? table.botLevels[0],
  );
  const partners = (seat: string): boolean => sideOf(table, seat) === sideOf(table, match.mine[0]);
  const free = table.seats.filter(({ name }) => name === undefined);
  // Two free seats on one side are the same choice.
  const choices = [free.find(({ id }) => partners(id)), free.find(({ id }) => !partners(id))];

  return (
    <div class="bot-seats row" role="group" aria-label={text().seatBot}>
      {choices.map(
        (seat) =>
          seat && (
            <button
              type="button"
              class="button grow"
              disabled={!match.may({ type: 'seatBot', seat: seat.id, level })}
              onClick={() => match.act({ type: 'seatBot', seat: seat.id, level })}
            >
              <Icon name="bot" />
              {table.seats.length === 2
                ? text().seatBot
                : partners(seat.id)
                  ? text().partner
                  : text().opponent}
            </button>
          ),
      )}
      <LevelSelect levels={table.botLevels} value={level} onChange={setLevel} />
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
