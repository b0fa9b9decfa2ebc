import { winnersOf, type Outcome, type Position } from '../../games/traits';
import type { TableReason } from '../../protocol/table';
import type { Match } from '../session/session';
import { text } from './text';

export interface Status {
  headline: string;
  detail: string;
  kind: 'mine' | 'theirs' | 'over' | 'replay' | 'trouble';
}

function result(match: Match, outcome: Outcome, G: unknown): Status {
  const { reasons } = text();
  const detail = Object.hasOwn(reasons, outcome.reason)
    ? reasons[outcome.reason as TableReason]
    : match.view.explain(outcome, G);
  const winners = winnersOf(outcome);
  const players = winners.map((seat) => match.players[Number(seat)]);
  const names = players.map(({ name }) => name).join(text().and);

  let headline = text().wins(names, winners.length);
  if (winners.length === 0) headline = outcome.reason === 'aborted' ? text().noResult : text().draw;
  else if (match.mine.length === 1 && winners.includes(match.mine[0])) headline = text().youWin;
  else if (players.every(({ bot }) => bot)) headline = text().botsWin(players.length);
  return { headline, detail, kind: 'over' };
}

function turn(match: Match, { ctx }: Position): Omit<Status, 'detail'> {
  const mine = match.mine.includes(ctx.currentPlayer);
  // Until the host confirms a move, `ctx` still names the one who made it.
  if (!match.timeline.caughtUp.value || (mine && !match.ready))
    return { headline: text().inPlay, kind: 'theirs' };
  const { name, bot } = match.players[Number(ctx.currentPlayer)];
  if (!mine) {
    return { headline: bot && match.ready ? text().thinking : text().turnOf(name), kind: 'theirs' };
  }
  return { headline: match.mine.length > 1 ? text().turnOf(name) : text().yourTurn, kind: 'mine' };
}

/** Whose turn it is and what just happened, as far as the timeline has revealed it. */
export function statusOf(match: Match): Status {
  const { step, at, revealed, lookingBack, preview } = match.timeline;
  if (preview.value) return { headline: text().timeTravel, detail: '', kind: 'replay' };

  const { move, ctx, G } = step.value;
  const detail = move ? match.view.narrate(step.value) : '';
  if (lookingBack.value) {
    const headline = at.value === 0 ? text().start : text().moveOf(at.value, revealed.value);
    return { headline, detail, kind: 'replay' };
  }
  if (ctx.gameover !== undefined) return result(match, ctx.gameover as Outcome, G);
  const seat = match.mine.length === 1 ? match.mine[0] : ctx.currentPlayer;
  return { ...turn(match, step.value), detail: move ? detail : (match.view.goal?.(G, seat) ?? '') };
}
