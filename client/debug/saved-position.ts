/**
 * The panel's Save and Restore. Save stores whatever `getState` returns, which is one seat's view and
 * names neither the game nor its options. So the state carries a record of its one position along.
 */
import type { MatchRecord } from '../../protocol/record';
import type { GameView, Reading } from '../games/contract';
import { parseRecord } from '../records/parse-record';
import type { Session } from '../session/session';
import { text } from './text';

export function withSavedPosition<State extends object | null>(
  session: Session,
  getState: () => State,
): () => State {
  const header = session.record();
  return () => {
    const state = getState();
    const { G, ctx, plugins } = session.positions?.save() ?? session.cursor.shown.peek();
    return state && { ...state, record: { ...header, steps: [{ G, ctx, plugins }] } };
  };
}

/** A state that a stock panel saved has no record. */
function recordOf(session: Session, saved: unknown): MatchRecord {
  return Object(saved).record ?? { ...session.record(), steps: [saved] };
}

/** In the workbench, makes the match go on from a saved position. Gives why not, if it does not. */
export function restoreInWorkbench(session: Session, saved: unknown): string {
  const { game, steps } = recordOf(session, saved);
  if (game !== session.game.name) return text().otherGame;
  session.positions!.restore(steps[0]);
  return '';
}

/** The game that starts from a saved position, with this session's bots where it has the same seats. */
export function readSavedPosition(
  view: GameView,
  session: Session,
  saved: unknown,
): Reading<MatchRecord> {
  const present = session.record();
  const parsed = parseRecord(view, recordOf(session, saved));
  if ('error' in parsed) return { error: text().otherGame };
  const { players, viewer } = parsed.value;
  if (viewer !== undefined) return { error: text().onlyView };
  const seats =
    players.length === present.players.length ? present.players : players.map(() => ({}));
  return { value: { ...parsed.value, players: seats } };
}
