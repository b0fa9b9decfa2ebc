/** What the review draws beside the stroke played. The board and the words both ask here, and so agree. */
import type { CarromComment } from '../../../../games/carrom/analysis/tally';
import type { Point } from '../../../../games/carrom/geometry';
import { strike } from '../../../../games/carrom/play';
import type { CarromState } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import type { Move } from '../../../../games/traits';
import type { ReviewMarks } from '../../review';

interface SecondMove {
  kind: 'better' | 'corrected' | 'reply';
  /** The state that it is made in. For a reply, that is after the stroke played. */
  G: CarromState;
  move: Move;
  /** Where the piece lies that it goes for. */
  piece?: Point;
}

const moveOf = (stroke: Stroke): Move => ({ name: 'strike', args: [stroke] });

/** Only one move is drawn beside the one played, since a third would hide the table. */
export function secondMoveOf(G: CarromState, marks: ReviewMarks): SecondMove | undefined {
  const { played, better } = marks;
  const { idea, gift, nearby, best } = (marks.comment ?? {}) as Partial<CarromComment>;
  if (gift && played) {
    const next = strike(G, played.args[0] as Stroke);
    return { kind: 'reply', G: next, move: moveOf(gift.stroke), piece: gift.piece };
  }
  if (nearby && idea !== 'choice') {
    const piece = G.pieces.find(({ id }) => id === nearby.pot.id);
    return { kind: 'corrected', G, move: moveOf(nearby.correction.stroke), piece };
  }
  return better && { kind: 'better', G, move: better, piece: best?.piece };
}
