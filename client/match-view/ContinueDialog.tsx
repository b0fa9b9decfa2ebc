import type { PlayerID } from 'boardgame.io';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { seatsToMove } from '../../games/traits';
import { useGame } from '../games/context';
import { botLevelsOf } from '../games/contract';
import type { Session } from '../session/session';
import { loadPreferences } from '../storage/preferences';
import { saveNewGame } from '../storage/saved-games';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Dialog } from '../ui/Dialog';
import { LevelSelect } from '../games/LevelSelect';
import { savedGamePath } from '../ui/paths';
import { sideLineOf } from './from-position';
import { text } from './text';

/** The seats that the person has had. If that is all of them or none, the seat to move. */
function usualSeats({ mySeats, players }: Session, toMove: PlayerID): PlayerID[] {
  const people = players.flatMap(({ bot }, seat) => (bot === undefined ? `${seat}` : []));
  const seats = mySeats.length > 0 ? mySeats : people;
  return seats.length > 0 && seats.length < players.length ? seats : [toMove];
}

/** Asks for a side and a level, and starts a local game from the position that is shown. */
export function ContinueDialog(props: { session: Session; onClose: () => void }): VNode {
  const { session, onClose } = props;
  const { card, view } = useGame();
  const { route } = useLocation();
  const [record] = useState(() => sideLineOf(session));
  const { G, ctx } = record.steps.at(-1)!;
  const usual = usualSeats(session, seatsToMove(ctx)[0] ?? ctx.currentPlayer).join();
  const usualLevel = session.players.find(({ bot }) => bot)?.bot ?? loadPreferences(card).level;
  const [people, setPeople] = useState(usual);
  const [level, setLevel] = useState(usualLevel);

  function labelOf(seat: PlayerID): string {
    const role = card.seatLabel(
      view.parts?.startingSeatOf(G, seat) ?? seat,
      Object(record.setupData),
    );
    const number = `${Number(seat) + 1}`;
    return ctx.numPlayers > 2 && !role.includes(number) ? `${number} · ${role}` : role;
  }

  function start(): void {
    const isPerson = (seat: number): boolean => people.split(',').includes(`${seat}`);
    const players = record.players.map((_, seat) => (isPerson(seat) ? {} : { bot: level }));
    onClose();
    route(savedGamePath(saveNewGame({ record: { ...record, players } })));
  }

  const levels = [...new Set([...botLevelsOf(card), usualLevel])].toSorted((a, b) => a - b);
  const seats = record.players.map((_, seat) => ({ value: `${seat}`, label: labelOf(`${seat}`) }));
  const asBefore = usual.includes(',') ? [{ value: usual, label: text().sameSeats }] : [];
  return (
    <Dialog title={text().continueWithBot} onClose={onClose}>
      <Choice
        label={text().yourSide}
        choices={[...asBefore, ...seats]}
        value={people}
        onChange={setPeople}
      />
      {levels.length > 1 && (
        <LevelSelect card={card} levels={levels} value={level} onChange={setLevel} />
      )}
      <p class="soft">{text().continuesAsCopy}</p>
      <Button look="primary" label={text().continue} onClick={start} />
    </Dialog>
  );
}
