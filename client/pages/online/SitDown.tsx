import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sideOf } from '../../../protocol/table';
import { describeMatch } from '../home/describe';
import { RulesDialog } from '../../games/RulesDialog';
import { text as common } from '../../ui/text';
import { codeOf, joinMatch } from '../../transport/lobby';
import { keepName, playerName } from './name';
import { NameField } from './NameField';
import type { OnlineMatch } from '../../session/online-session';
import { keepSeat } from '../../storage/seats';
import { text } from './text';

/** What a visitor sees while a seat is free. Only their click takes it. */
export function SitDown({ match }: { match: OnlineMatch }): VNode {
  const [busy, setBusy] = useState(false);
  const [rulesOpen, setRulesOpen] = useState(false);
  const table = match.table.value;
  const maker = table.seats.find(({ id }) => id === table.maker);
  const free = table.seats.filter(({ name }) => name === undefined).map(({ id }) => id);
  const choices = table.sides.flatMap((seats) => seats.find((seat) => free.includes(seat)) ?? []);

  function label(seat: PlayerID): string {
    if (choices.length === 1) return text().sit;
    if (!maker?.name) return `${text().sit}: ${match.card.seatLabel(seat)}`;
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
      keepSeat({ matchID: table.matchID, ...seat });
      keepName(name);
      match.takeSeat(seat);
    } catch (error) {
      match.report(codeOf(error));
      setBusy(false);
    }
  }

  const terms = describeMatch(match.card, {
    numPlayers: table.seats.length,
    setupData: match.record().setupData,
    clock: table.clock?.control,
  });
  if (choices.length === 1) terms.unshift(text().youPlay(match.card.seatLabel(choices[0])));

  return (
    <>
      <form class="stack" onSubmit={sit}>
        <h2>{maker?.name ? text().invitedBy(maker.name) : text().openSeat}</h2>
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
      {rulesOpen && <RulesDialog view={match.view} onClose={() => setRulesOpen(false)} />}
    </>
  );
}
