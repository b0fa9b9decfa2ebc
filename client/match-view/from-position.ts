/** What the menu makes of the position that is shown: a link to it, or a new game from it. */
import type { LoadedGame } from '../games/context';
import type { Setup } from '../games/contract';
import { toRecordSteps } from '../session/record-steps';
import type { Session } from '../session/session';
import { loadPreferences } from '../storage/preferences';
import { saveNewGame } from '../storage/saved-games';
import { savedGamePath } from '../ui/paths';

export function positionLink(session: Session, { card, view }: LoadedGame): string {
  const { G, ctx } = session.cursor.step.value;
  const setup = (session.record().setupData ?? {}) as Setup;
  const query = new URLSearchParams({ players: `${ctx.numPlayers}` });
  for (const { field } of card.options()) {
    if (field in setup) query.set(field, String(setup[field]));
  }
  query.set('position', view.writePosition(G));
  return `${location.origin}/play/${card.name}?${query}`;
}

/** Saves the match up to the step that is shown as a new local game, and returns its path. */
export function saveSideLine(
  session: Session,
  { card }: LoadedGame,
  opponent: 'bot' | 'nobody',
): string {
  const { stateID, ctx } = session.cursor.step.value;
  // A finished game cannot go on, so its side line starts just before the end.
  const sideLine = session.history.branchAt(ctx.gameover === undefined ? stateID : stateID - 1);
  const { mySeats } = session;
  const person = mySeats.length === 1 ? mySeats[0] : sideLine.latest.value.ctx.currentPlayer;
  const { level } = loadPreferences(card);
  const players = session.players.map((_, seat) =>
    opponent === 'bot' && `${seat}` !== person ? { bot: level } : {},
  );
  const steps = toRecordSteps(sideLine.steps.value);
  return savedGamePath(saveNewGame({ record: { ...session.record(), players, steps } }));
}
