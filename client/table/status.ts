import { winnersOf, type Outcome, type Position } from '../../games/traits';
import type { TableReason } from '../../protocol/table';
import type { Match } from './match';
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
  const names = winners.map((seat) => match.players[Number(seat)].name).join(text().and);

  let headline = text().wins(names, winners.length);
  if (winners.length === 0) headline = outcome.reason === 'aborted' ? text().noResult : text().draw;
  else if (match.mine.length === 1 && winners.includes(match.mine[0])) headline = text().youWin;
  return { headline, detail, kind: 'over' };
}

function turn(match: Match, { ctx }: Position): Omit<Status, 'detail'> {
  if (!match.timeline.caughtUp.value) return { headline: text().inPlay, kind: 'theirs' };
  const { name, bot } = match.players[Number(ctx.currentPlayer)];
  if (!match.mine.includes(ctx.currentPlayer)) {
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
  return { ...turn(match, step.value), detail };
}
