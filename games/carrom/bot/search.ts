// The bot's search. It draws candidate strokes, narrows them down by simulating each with the
// level's own errors, and then does the same with variations on the best.

import type { Random } from '../../random';
import { strokeAlong } from '../aim';
import { shootersEdge, shootersSpans } from '../board';
import { BASELINE_Y, physicsOf } from '../geometry';
import { isPot, strike } from '../play';
import { rulebookOf } from '../rulebook';
import { seenFrom } from '../seats';
import type { CarromState } from '../state';
import type { Stroke } from '../striker';
import { type AimError, applyError, topSpeed, trialErrorSamples } from './aim-error';
import {
  type Candidate,
  type CandidateContext,
  proposeCandidate,
  varyCandidate,
} from './candidates';
import { StrokeEvaluator } from './evaluator';
import { LEVEL_SETTINGS, type LevelSettings } from './levels';
import { PointsEvaluator } from './points-evaluator';

/** Says what a stroke is worth, and counts the work of finding out. */
interface Evaluator {
  work: number;
  evaluate(stroke: Stroke): number;
}

interface Entry {
  candidate: Candidate;
  stroke: Stroke;
  trials: number;
  /** The mean evaluation over the trials. */
  value: number;
}

/** Each round keeps the best `share` of the entries, and tries each `trials` times in all. */
const ROUNDS = [
  { trials: 3, share: 1 / 4 },
  { trials: 7, share: 1 / 12 },
  { trials: 15, share: 1 / 32 },
  { trials: 31, share: 1 / 80 },
  { trials: 63, share: 1 / 200 },
  { trials: 127, share: 1 / 600 },
  { trials: 255, share: 1 / 2000 },
  { trials: 511, share: 1 / 6000 },
];
/** The shares of the work for first trials of new and varied candidates. The rest is for rounds. */
const FRESH_SHARE = 0.28;
const VARIATION_SHARE = 0.12;
/** How many of the best candidates are varied. */
const PARENTS = 10;

/** The stroke that does best on average, when played with the level's aim error. */
export function findBestStroke(G: CarromState, settings: LevelSettings, random: Random): Stroke {
  const pieces = seenFrom(shootersEdge(G), G.pieces);
  const context = {
    pieces,
    targets: rulebookOf(G).targets(G, pieces),
    spans: shootersSpans(G),
    physics: physicsOf(G),
    random,
  };
  const Evaluator = G.rules === 'points' ? PointsEvaluator : StrokeEvaluator;
  return searchStroke(context, new Evaluator(G, pieces), settings);
}

/** The same search, for any measure of a stroke. */
export function searchStroke(
  context: CandidateContext,
  evaluator: Evaluator,
  settings: LevelSettings,
): Stroke {
  const halving = new SuccessiveHalving(evaluator, settings.aimError);
  const fresh = halving.createEntries(settings.work * FRESH_SHARE, () =>
    proposeCandidate(context, settings.advanced),
  );
  const parents = halving.rank(fresh).slice(0, PARENTS);
  const variations = halving.createEntries(settings.work * VARIATION_SHARE, (count) =>
    varyCandidate(parents[count % parents.length].candidate, context),
  );
  return halving.rank([...parents, ...variations])[0].stroke;
}

/** The best level's error, which is too small to make it another shot. */
const NUDGE = LEVEL_SETTINGS[5].aimError;
const NUDGES_TRIED = 64;

/**
 * `intended` if it succeeds when played exactly, or else a stroke very near it that does, if any. A
 * stroke is chosen by its average over a player's errors, but a hint is played with none.
 */
export function steadyStroke(G: CarromState, intended: Stroke): Stroke {
  const stroke = { ...intended };
  // The first sample is no error at all.
  for (const sample of trialErrorSamples().slice(0, NUDGES_TRIED)) {
    applyError(intended, NUDGE, sample, stroke);
    if (isPot(strike(G, stroke))) return stroke;
  }
  return { ...intended };
}

/** Gives ever fewer candidates ever more trials. All get the same errors, so luck favours none. */
class SuccessiveHalving {
  private readonly samples = trialErrorSamples();
  private readonly played: Stroke = { x: 0, vx: 0, vy: 0 };

  constructor(
    private readonly evaluator: Evaluator,
    private readonly aimError: AimError,
  ) {}

  /** Draws candidates and gives each one trial, until `work` is spent. */
  createEntries(work: number, nextCandidate: (count: number) => Candidate): Entry[] {
    const entries: Entry[] = [];
    for (const limit = this.evaluator.work + work; this.evaluator.work < limit;) {
      const candidate = nextCandidate(entries.length);
      const { x, aim } = candidate;
      const speed = Math.min(candidate.speed, topSpeed(this.aimError));
      const stroke = strokeAlong(x, aim.x - x, aim.y - BASELINE_Y, speed);
      entries.push({ candidate, stroke, trials: 1, value: this.evaluator.evaluate(stroke) });
    }
    return entries;
  }

  /** Runs the rounds, and returns the entries best first: by the round reached, then by value. */
  rank(entries: Entry[]): Entry[] {
    let ranking = entries.toSorted(byValue);
    let running = ranking;
    for (const { trials, share } of ROUNDS) {
      const places = Math.round(entries.length * share);
      if (places < 2) break;
      // An entry that had these trials in an earlier ranking stays in, since it costs no work.
      running = running.filter((entry, index) => index < places || entry.trials >= trials);
      for (const entry of running) this.runTrials(entry, trials);
      running.sort(byValue);
      ranking = [...new Set([...running, ...ranking])];
    }
    return ranking;
  }

  private runTrials(entry: Entry, trials: number): void {
    while (entry.trials < trials) {
      applyError(entry.stroke, this.aimError, this.samples[entry.trials++], this.played);
      entry.value += (this.evaluator.evaluate(this.played) - entry.value) / entry.trials;
    }
  }
}

function byValue(one: Entry, other: Entry): number {
  return other.value - one.value;
}
