/** What is made of the position that is shown: a link to it, or a new game from it. */
import type { MatchRecord } from '../../protocol/record';
import type { LoadedGame } from '../games/context';
import type { Setup } from '../games/contract';
import { toRecordSteps } from '../session/history';
import type { Session } from '../session/session';

interface PositionLink {
  /** The path and query. */
  path: string;
  /** No game can start from the position that is shown, so the link has the last one that can. */
  isEarlier: boolean;
  /** The leg or board that the link opens as a game of its own, if the match has several. */
  part?: string;
}

/** Nothing if the game has no written form for a position, or the link would tell a secret. */
export function positionLink(
  session: Session,
  { card, view }: LoadedGame,
): PositionLink | undefined {
  const { shown, shownIndex } = session.cursor;
  if (!view.writePosition || !session.knowsAll) return undefined;
  const write = (G: unknown): string => view.writePosition!(G);
  const step = [...session.history.steps.value.slice(0, shownIndex.value), shown.value].findLast(
    ({ G, ctx }) => ctx.gameover === undefined && 'value' in (view.readPosition?.(write(G)) ?? {}),
  );
  if (!step) return undefined;

  const setup = Object(session.record().setupData) as Setup;
  const query = new URLSearchParams({ players: `${step.ctx.numPlayers}` });
  for (const { field } of card.options()) {
    if (field in setup && field !== view.parts?.option) query.set(field, String(setup[field]));
  }
  query.set('position', write(step.G));
  return {
    path: `/play/${card.name}?${query}`,
    isEarlier: write(step.G) !== write(shown.value.G),
    part: view.parts?.nameOf(step.G),
  };
}

/** The match up to the step that is shown, as a local game among people. */
export function sideLineOf(session: Session): MatchRecord {
  const { stateID, ctx } = session.cursor.shown.value;
  // A finished game cannot go on, so its side line starts just before the end.
  const sideLine = session.history.upTo(ctx.gameover === undefined ? stateID : stateID - 1);
  const players = session.players.map(() => ({}));
  return { ...session.record(), players, steps: toRecordSteps(sideLine) };
}
