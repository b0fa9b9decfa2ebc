// Tries strokes in one position for an evaluator: it simulates each, and has the rules judge it.

import type { Piece } from '../geometry';
import { pocketedKinds, Simulator } from '../physics/simulator';
import { rulebookOf } from '../rulebook';
import type { Edge } from '../seats';
import type { CarromState, DiscKind, Verdict } from '../state';
import type { Stroke } from '../striker';
import { RunOutEstimator } from './run-out';

interface Trial {
  fell: readonly DiscKind[];
  verdict: Verdict;
}

const DIGIT: Record<DiscKind, number> = { white: 1, black: 2, queen: 3, striker: 4 };

const simulator = new Simulator();
const estimator = new RunOutEstimator();

export class Trials {
  /** The work done so far, in events of the simulator. */
  work = 0;
  /** Cached by what fell, since most strokes have one of a few results. */
  private readonly judged = new Map<number, Trial>();

  /** `pieces` are those of `G`, as the shooter sees them. */
  constructor(
    private readonly G: CarromState,
    private readonly pieces: readonly Piece[],
  ) {}

  play(stroke: Stroke): Trial {
    const { G, pieces } = this;
    simulator.run(pieces, stroke, G);
    this.work += simulator.events + pieces.length;

    const { drops, dropCount, touched } = simulator;
    // The cache's key: what fell, in order, as the digits of a number in base 5.
    let key = touched ? 1 : 2;
    for (let drop = 0; drop < dropCount; drop++) {
      const index = drops[drop];
      key = key * 5 + DIGIT[index < pieces.length ? pieces[index].kind : 'striker'];
    }
    let trial = this.judged.get(key);
    if (!trial) {
      const fell = pocketedKinds(simulator, pieces);
      trial = { fell, verdict: rulebookOf(G).judge(G, { fell, touched }) };
      this.judged.set(key, trial);
    }
    return trial;
  }

  /** The table as the last stroke left it, for a player at `edge` of the shooter's view. */
  seenFrom(edge: Edge): RunOutEstimator {
    const { pieces } = this;
    estimator.reset(edge);
    for (let index = 0; index < pieces.length; index++) {
      const disc = simulator.discs[index];
      if (!disc.pocketed) estimator.add(disc, pieces[index].kind);
    }
    return estimator;
  }
}
