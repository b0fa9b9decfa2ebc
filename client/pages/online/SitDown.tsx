import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isolatedName } from '../../../protocol/names';
import { isVacant, sideOf } from '../../../protocol/table';
import { describeMatch } from '../../games/describe';
import { useGame } from '../../games/context';
import { strongerSeatOf } from '../../games/presets';
import { RulesDialog } from '../../games/RulesDialog';
import { Button } from '../../ui/Button';
import { text as common } from '../../ui/text';
import { playerName } from '../../ui/player-name';
import { WithNames } from '../../ui/WithNames';
import { NameField } from './NameField';
import type { OnlineSession } from '../../session/online-session';
import type { Joining } from './joining';
import { text } from './text';

/** Whether a visitor could take over a seat in a match that has begun. */
export function hasVacancy({ seat, table }: OnlineSession): boolean {
  const { status, seats } = table.value;
  return !seat.value && status === 'playing' && seats.some(({ id }) => isVacant(table.value, id));
}

/** What a visitor sees while a seat is free. Only their click takes it. */
export function SitDown({ session, joining }: { session: OnlineSession; joining: Joining }): VNode {
  const { card, view } = useGame();
  const [rulesOpen, setRulesOpen] = useState(false);
  const table = session.table.value;
  const { setupData } = session.record();
  const roleOf = (seat: PlayerID): string => card.seatLabel(seat, Object(setupData));
  const maker = table.seats.find(({ id }) => id === table.maker);
  const free = table.seats.map(({ id }) => id).filter((id) => isVacant(table, id));
  const perSide = table.sides.flatMap((seats) => seats.find((seat) => free.includes(seat)) ?? []);
  // Where three or more each play for themselves, there is no side to choose.
  const isFreeForAll = table.sides.length > 2 && table.sides.length === table.seats.length;
  const choices = isFreeForAll ? perSide.slice(0, 1) : perSide;

  function label(seat: PlayerID): string {
    if (choices.length === 1) return text().sit;
    if (!maker?.name || table.sides.length > 2) return `${text().sit}: ${roleOf(seat)}`;
    const together = sideOf(table, seat) === sideOf(table, maker.id);
    return together ? text().sitWith : text().sitAgainst;
  }

  function sit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement, event.submitter);
    joining.join(form.get('seat') as PlayerID, (form.get('name') as string).trim());
  }

  const { G } = session.history.latest.value;
  const terms = describeMatch(card, {
    numPlayers: table.seats.length,
    setupData,
    clock: table.clock?.control,
  });
  const isStronger = strongerSeatOf(card, setupData) === choices[0];
  const swaps = view.parts?.swapsSides && view.parts.nameOf(G);
  const side = text()[swaps ? 'youStart' : isStronger ? 'youAreStronger' : 'youPlay'];

  return (
    <>
      <form class="stack" onSubmit={sit} onInput={() => session.dropRefusal()}>
        <h2>
          <WithNames
            text={
              maker?.name && table.status === 'waiting'
                ? text().invitedBy(isolatedName(maker.name))
                : text().openSeat
            }
          />
        </h2>
        <div class="game-intro">
          <div class="game-intro-picture">
            <card.Picture />
          </div>
          <ul>
            {[card.blurb(), ...view.intro(G)].slice(-3).map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </div>
        <p class="soft">
          {choices.length === 1 && <span class="sit-side">{side(roleOf(choices[0]))}</span>}{' '}
          {terms.join(' · ')}
        </p>
        <NameField name={playerName()} />
        <div class="sit-buttons row">
          {choices.map((seat) => (
            <button
              key={seat}
              class="button primary"
              name="seat"
              value={seat}
              disabled={joining.busy}
            >
              {label(seat)}
            </button>
          ))}
          {card.hasRules && (
            <Button look="quiet" label={common().rules} onClick={() => setRulesOpen(true)} />
          )}
        </div>
      </form>
      {rulesOpen && <RulesDialog view={view} onClose={() => setRulesOpen(false)} />}
    </>
  );
}
