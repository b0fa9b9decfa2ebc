/** The curves from Ringo's score to the practical chance, fitted to how games between weak bots end. */

import { pick, type Random } from '../../../games/random';
import { attackersChance, type Curve } from '../../../games/ringo/analysis/chance';
import { evaluate } from '../../../games/ringo/analysis/evaluate';
import { ringoStrategy } from '../../../games/ringo/bot/strategy';
import { findMove, outcomeOf, play, startMatch } from '../../../games/ringo/match';
import type { RingoMove } from '../../../games/ringo/rules';
import { DEFAULTS, type RingoOptions } from '../../../games/ringo/setup';
import { showProgress } from '../../../cli/progress';
import { mean } from '../../harness/report';

/** The levels that stand in for ordinary players. Both sides of a game have the same. */
const LEVELS = [1.5, 1.75, 2, 2.25, 2.5, 2.75, 3];
/** The positions of one game say much the same, so few are taken from each. */
const SHARE_SAMPLED = 0.05;

const VARIANTS: Record<string, Partial<RingoOptions>[]> = {
  networks: [{}],
  features: [{ rings: 6 }, { neutralLimit: true }, { neutralLeap: true }],
};

/** Both are the attackers'. */
interface Sample {
  score: number;
  result: number;
}

function sampleGame(variant: Partial<RingoOptions>, random: Random): Sample[] {
  const attackers = pick([7, 7, 7, 7, 7, 7, 6, 5] as const, random);
  const level = pick(LEVELS, random);
  const scores: number[] = [];
  let G = startMatch({ ...DEFAULTS, attackers, ...variant });
  while (!outcomeOf(G)) {
    const sign = G.board.toMove === 'attackers' ? 1 : -1;
    if (random() < SHARE_SAMPLED) scores.push(sign * evaluate(G, 'line').score);
    const [from, to] = ringoStrategy({ G } as never, { level, random }).args;
    G = play(G, findMove(G, from, to) as RingoMove);
  }
  const { winner } = G.finishedLegs[0];
  return scores.map((score) => ({ score, result: winner ? Number(winner === 'attackers') : 0.5 }));
}

/** The curve with the least squared error, to the nearest 10, by coordinate descent. */
function bestCurve(samples: Sample[]): Curve {
  const errorOf = (curve: Curve): number =>
    mean(samples.map(({ score, result }) => (attackersChance(score, curve) - result) ** 2));
  for (let curve: Curve = { even: 0, width: 500 }; ;) {
    const near = Object.entries(curve).flatMap(([name, value]) =>
      [-100, -10, 10, 100].map((step) => ({ ...curve, [name]: value + step })),
    );
    const better = near.find((other) => errorOf(other) < errorOf(curve));
    if (!better) return curve;
    curve = better;
  }
}

export function fitChances(count: number, random: Random): Record<string, Curve> {
  const curves = Object.entries(VARIANTS).map(([name, variants]) => {
    const samples: Sample[] = [];
    while (samples.length < count) {
      samples.push(...sampleGame(pick(variants, random), random));
      showProgress(Math.min(samples.length, count), count, `of the samples for ${name}`);
    }
    return [name, bestCurve(samples)];
  });
  return Object.fromEntries(curves);
}
