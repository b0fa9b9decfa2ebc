import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isolatedName } from '../../../protocol/names';
import { sideOf } from '../../../protocol/table';
import { describeMatch } from '../../games/describe';
import { useGame } from '../../games/context';
import { RulesDialog } from '../../games/RulesDialog';
import { text as common } from '../../ui/text';
import { refusalCodeOf, joinMatch } from '../../transport/lobby';
import { saveName, playerName } from '../../ui/player-name';
import { WithNames } from '../../ui/WithNames';
import { NameField } from './NameField';
import type { OnlineSession } from '../../session/online-session';
import { saveSeat } from '../../storage/seats';
import { text } from './text';

/** What a visitor sees while a seat is free. Only their click takes it. */
export function SitDown({ session }: { session: OnlineSession }): VNode {
  const { card, view } = useGame();
  const [busy, setBusy] = useState(false);
  const [rulesOpen, setRulesOpen] = useState(false);
  const table = session.table.value;
  const maker = table.seats.find(({ id }) => id === table.maker);
  const free = table.seats.filter(({ name }) => name === undefined).map(({ id }) => id);
  const choices = table.sides.flatMap((seats) => seats.find((seat) => free.includes(seat)) ?? []);

  function label(seat: PlayerID): string {
    if (choices.length === 1) return text().sit;
    if (!maker?.name) return `${text().sit}: ${card.seatLabel(seat)}`;
    const together = sideOf(table, seat) === sideOf(table, maker.id);
    return together ? text().sitWith : text().sitAgainst;
  }

  async function sit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement, event.submitter);
    const name = (form.get('name') as string).trim();
    setBusy(true);
    try {
      const seat = await joinMatch(table, form.get('seat') as PlayerID, name);
      saveSeat({ matchID: table.matchID, ...seat });
      saveName(name);
      session.takeSeat(seat);
    } catch (error) {
      session.showRefusal(refusalCodeOf(error));
      setBusy(false);
    }
  }

  const terms = describeMatch(card, {
    numPlayers: table.seats.length,
    setupData: session.record().setupData,
    clock: table.clock?.control,
  });
  if (choices.length === 1) terms.unshift(text().youPlay(card.seatLabel(choices[0])));

  return (
    <>
      <form class="stack" onSubmit={sit}>
        <h2>
          <WithNames
            text={maker?.name ? text().invitedBy(isolatedName(maker.name)) : text().openSeat}
          />
        </h2>
        <p class="soft">{terms.join(' · ')}</p>
        <NameField name={playerName()} />
        {choices.map((seat) => (
          <button key={seat} class="button primary" name="seat" value={seat} disabled={busy}>
            {label(seat)}
          </button>
        ))}
        <button type="button" class="button quiet" onClick={() => setRulesOpen(true)}>
          {common().rules}
        </button>
      </form>
      {rulesOpen && <RulesDialog view={view} onClose={() => setRulesOpen(false)} />}
    </>
  );
}
