/** What is made of the position that is shown: a link to it, or a new game from it. */
import { seatsToMove } from '../../games/traits';
import type { MatchRecord } from '../../protocol/record';
import type { LoadedGame } from '../games/context';
import type { Setup } from '../games/contract';
import { toRecordSteps } from '../session/record-steps';
import type { Session } from '../session/session';

/** Nothing if the game has no written form for a position, or the link would tell a secret. */
export function positionLink(session: Session, { card, view }: LoadedGame): string | undefined {
  if (!view.writePosition || !session.knowsAll) return undefined;
  const { G, ctx } = session.cursor.shown.value;
  const setup = Object(session.record().setupData) as Setup;
  const query = new URLSearchParams({ players: `${ctx.numPlayers}` });
  for (const { field } of card.options()) {
    if (field in setup) query.set(field, String(setup[field]));
  }
  query.set('position', view.writePosition(G));
  return `${location.origin}/play/${card.name}?${query}`;
}

/** The match up to the step that is shown, as a local game: against bots of a level, or among people. */
export function sideLineOf(session: Session, botLevel?: number): MatchRecord {
  const { stateID, ctx } = session.cursor.shown.value;
  // A finished game cannot go on, so its side line starts just before the end.
  const sideLine = session.history.branchAt(ctx.gameover === undefined ? stateID : stateID - 1);
  const { mySeats } = session;
  const person = mySeats.length === 1 ? mySeats[0] : seatsToMove(sideLine.latest.value.ctx)[0];
  const players = session.players.map((_, seat) =>
    botLevel !== undefined && `${seat}` !== person ? { bot: botLevel } : {},
  );
  return { ...session.record(), players, steps: toRecordSteps(sideLine.steps.value) };
}
