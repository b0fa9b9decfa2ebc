/** What Carrom's analysis found, in words. */
import type { CarromEvaluation } from '../../../../games/carrom/analysis';
import { type Correction, EASY_POT } from '../../../../games/carrom/analysis/correction';
import type { CarromIdea } from '../../../../games/carrom/analysis/ideas';
import { type CarromComment, tally } from '../../../../games/carrom/analysis/tally';
import { colourOf } from '../../../../games/carrom/board';
import { otherColour } from '../../../../games/carrom/geometry';
import type { Skill } from '../../../../games/carrom/practice/drill';
import type { CarromState } from '../../../../games/carrom/state';
import type { MoveReview } from '../../../../games/reviewer';
import {
  chanceAhead,
  chanceChange,
  type Idea,
  type ReviewMarks,
  type ReviewView,
} from '../../review';
import { drillPath } from '../practice/paths';
import { phrases } from '../text/phrases';
import { secondMoveOf } from './marks';
import { ReviewBoard } from './ReviewBoard';
import { text } from './text';

type StrokeReview = MoveReview<CarromEvaluation, CarromComment>;

/** For each idea, the lesson on the rules page that teaches it, and the skill whose drills train it. */
const TEACHING: Record<CarromIdea, { lesson: string; skill: Skill }> = {
  queen: { lesson: 'queen', skill: 'queen' },
  'opposing-coin': { lesson: 'choice', skill: 'choice' },
  striker: { lesson: 'due', skill: 'striker' },
  choice: { lesson: 'choice', skill: 'choice' },
  aim: { lesson: 'aim', skill: 'straight' },
  pace: { lesson: 'pace', skill: 'pace' },
  leave: { lesson: 'choice', skill: 'choice' },
};

export function idea(id: string, review?: StrokeReview): Idea | undefined {
  if (!Object.hasOwn(TEACHING, id)) return undefined;
  const { lesson, skill } = TEACHING[id as CarromIdea];
  // Aim is practised on the kind of shot that was missed.
  const shots = id === 'aim' ? review?.comment.nearby?.pot.shots : undefined;
  const shot = shots?.find((each) => each !== 'glance');
  return {
    name: text().ideas[id as CarromIdea],
    lesson: `/rules/carrom#${lesson}`,
    practice: drillPath(`${shot ?? skill}-1`),
  };
}

export function describe(evaluation: CarromEvaluation, G: CarromState, after?: number): string {
  const chance = evaluation.practical ?? evaluation.chance;
  if (G.rules === 'points') return text().shootersChance(chanceChange(chance, after));
  const colour = colourOf(G, Number(evaluation.seat));
  const ahead = chance >= 0.5 ? colour : otherColour(colour);
  return `${phrases().colours[ahead]} ${chanceAhead(chance, after)}`;
}

/** No pot is called certain. */
const inTen = (rate: number): number => Math.min(9, Math.round(10 * rate));

function errorsOf({ degrees, power }: Correction): string[] {
  const aim = degrees === 0 ? [] : [text().aim(degrees)];
  return power ? [...aim, text().power[power]] : aim;
}

/** What went wrong, where no rule did. */
function cause({ idea, nearby, rattled, best }: CarromComment): string | undefined {
  const say = text();
  if (idea === 'leave') return undefined;
  if (idea === 'choice')
    return nearby ? say.hardShot(errorsOf(nearby.correction), inTen(nearby.potRate)) : say.noShot;
  if (rattled) return say.rattled;
  return (best?.potRate ?? 0) < EASY_POT && !nearby ? say.nothingOn : undefined;
}

/** What else could have been played, or what now can be. It names a colour only for a line that is drawn. */
function remedy({ idea, nearby, gift, best }: CarromComment, drawn?: string): string | undefined {
  const say = text();
  if (gift) return say.gift(say.pieces[gift.piece.kind], inTen(gift.potRate), drawn === 'reply');
  if (nearby && idea !== 'choice') {
    return say.corrected(errorsOf(nearby.correction), drawn === 'corrected');
  }
  if (!best || best.potRate < EASY_POT) return undefined;
  return say.bestPot(best.piece.kind === 'queen', inTen(best.potRate), drawn === 'better');
}

export function explain(
  { comment }: StrokeReview,
  G: CarromState,
  marks: ReviewMarks,
): string | undefined {
  const { kind, breach } = comment;
  if (kind !== 'miss' && !breach) return undefined;
  const sentences = [
    breach ? text().breaches[breach] : cause(comment),
    remedy(comment, secondMoveOf(G, marks)?.kind),
  ];
  return sentences.filter(Boolean).join(' ');
}

export function summarise(moves: StrokeReview[]): string {
  const { pots, strokes, longestRun } = tally(moves.map(({ comment }) => comment));
  return text().tally(pots, strokes, longestRun);
}

export const reviewView: ReviewView<CarromState> = {
  Board: ReviewBoard,
  describe,
  explain,
  idea,
  challenge: () => text().challenge,
  lineLabel: () => text().watchBest,
  summarise,
};
