import { LEVEL_SETTINGS } from '../../games/carrom/bot/levels';
import { findBestStroke } from '../../games/carrom/bot/search';
import { sideOf } from '../../games/carrom/seats';
import { startMatch } from '../../games/carrom/setup';
import type { CarromState } from '../../games/carrom/state';
import { seededRandom } from '../../games/random';
import type { Bout } from './bout';
import { share, Tally } from './tally';

/** A contestant's results, and what its strokes did. */
export class CarromTally extends Tally {
  private readonly counts = { strokes: 0, keeps: 0, pots: 0, fouls: 0, breaks: 0, slams: 0 };

  override add(bout: Bout, side: number): void {
    super.add(bout, side);
    const { counts } = this;
    /** Whether this side broke the board in play, and has had every stroke of it. */
    let unbroken = false;
    for (const turn of bout.turns) {
      const { breaker } = turn.before.G as CarromState;
      const { last } = turn.after.G as CarromState;
      if (turn === bout.turns[0] || (turn.before.G as CarromState).last?.racked) {
        unbroken = sideOf(breaker) === side;
        if (unbroken) counts.breaks++;
      }
      if (last?.move !== 'strike' || turn.side !== side) continue;

      const { colour, fell, verdict } = last;
      const keeps = verdict.ending ? verdict.ending.winner === colour : verdict.turn === 'keeps';
      unbroken &&= keeps;
      counts.strokes++;
      if (keeps) counts.keeps++;
      if (fell.includes(colour) || fell.includes('queen')) counts.pots++;
      if (fell.includes('striker')) counts.fouls++;
      if (unbroken && verdict.ending) counts.slams++;
    }
  }

  override figures(): [string, string][] {
    const { strokes, keeps, pots, fouls, breaks, slams } = this.counts;
    return [
      ...super.figures(),
      ['strokes', `${strokes}`],
      ['  keep the turn', share(keeps, strokes)],
      ['  pot own coin or queen', share(pots, strokes)],
      ['  pocket the striker', share(fouls, strokes)],
      ['breaks', `${breaks}`],
      ['  end in a white slam', share(slams, breaks)],
    ];
  }
}

const BREAK_WORK = 60_000_000;

/**
 * Prints the best break of a long level 5 search, under the simple rules, which are the stricter.
 */
export function findBreak(): void {
  const settings = { ...LEVEL_SETTINGS[5], work: BREAK_WORK };
  console.log(findBestStroke(startMatch({}, 2), settings, seededRandom('break')));
}
