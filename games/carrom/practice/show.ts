// "Show me": the bot's search, set to a practice goal instead of to winning a board.

import { seededRandom } from '../../random';
import type { LevelSettings } from '../bot/levels';
import { searchStroke } from '../bot/search';
import { BASE_CIRCLE_X, type Piece } from '../geometry';
import { isWithin, type Span, type Stroke } from '../striker';
import { judgeDrill, type Skill } from './drill';
import { spansAmong } from './layout';
import { type Played, playAmong, PRACTICE_PHYSICS } from './play';

/**
 * The search allows for a practised player's error, so that it shows a stroke that a person can
 * repeat.
 */
const PRACTISED_PLAYER: LevelSettings = {
  aimError: { degrees: 0.5, speed: 0.06 },
  work: 40_000,
  advanced: true,
};

/** The work of trying a stroke, to which each piece on the table adds one. */
const STROKE_COST = 4;

/** The pieces to go for: white and the queen, or black where there is nothing else. */
function targetsAmong(pieces: readonly Piece[]): Piece[] {
  const own = pieces.filter(({ kind }) => kind !== 'black');
  return own.length > 0 ? own : [...pieces];
}

/** On a base circle a player's striker snaps to the centre, so a stroke to copy must start there. */
function asPlayersPlace(span: Span): Span {
  const centre = Math.sign(span[0]) * BASE_CIRCLE_X;
  return isWithin([span], centre) ? [centre, centre] : span;
}

/** In free practice every target counts. Anything else that falls spoils the stroke. */
function freeValue({ pots, foul }: Played, targets: readonly Piece[]): number {
  const wanted = pots.filter((pot) => targets.some(({ id }) => id === pot.id)).length;
  if (foul || wanted < pots.length) return -1;
  return wanted === 0 ? 0 : 1 + wanted / 10;
}

/**
 * The stroke most likely to do what a drill of `skill` asks, or with no skill, to pocket something.
 * The same table always gives the same stroke. It needs a piece, and a place for the striker.
 */
export function strokeToShow(pieces: Piece[], skill?: Skill): Stroke {
  const targets = targetsAmong(pieces);
  const evaluator = {
    work: 0,
    evaluate(stroke: Stroke): number {
      this.work += STROKE_COST + pieces.length;
      const played = playAmong(pieces, stroke);
      if (!skill) return freeValue(played, targets);
      const result = judgeDrill(skill, played);
      return result === 'solved' || result === 'cover-next' ? 1 : 0;
    },
  };
  const context = {
    pieces,
    targets,
    spans: spansAmong(pieces).map(asPlayersPlace),
    physics: PRACTICE_PHYSICS,
    random: seededRandom('show me'),
  };
  return searchStroke(context, evaluator, PRACTISED_PLAYER);
}
