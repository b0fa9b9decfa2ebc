// A hint is played exactly, but strokes are chosen by their average over a player's errors. One that
// succeeds with most errors can fail with none, as when a coin of the break rattles out.

import { shootersEdge } from '../board';
import { seenFrom } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { applyError, trialErrorSamples } from './aim-error';
import { StrokeEvaluator } from './evaluator';
import { LEVEL_SETTINGS } from './levels';

/** The best level's error, which is too small to make it another shot. */
const NUDGE = LEVEL_SETTINGS[5].aimError;
const NUDGES_TRIED = 64;

/** `intended` if it succeeds when played exactly, or else a stroke very near it that does, if any. */
export function steadyStroke(G: CarromState, intended: Stroke): Stroke {
  const evaluator = new StrokeEvaluator(G, seenFrom(shootersEdge(G), G.pieces));
  const stroke = { ...intended };
  // The first sample is no error at all.
  for (const sample of trialErrorSamples().slice(0, NUDGES_TRIED)) {
    applyError(intended, NUDGE, sample, stroke);
    if (evaluator.succeeds(stroke)) return stroke;
  }
  return { ...intended };
}
