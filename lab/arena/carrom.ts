import { rulebookOf } from '../../games/carrom/rulebook';
import { sideOf } from '../../games/carrom/seats';
import type { CarromState } from '../../games/carrom/state';
import type { PlayedGame } from './play-game';
import { formatShare, BotStats } from './stats';

/** A contestant's results, and what its strokes did. */
export class CarromStats extends BotStats {
  private readonly counts = { strokes: 0, keeps: 0, pots: 0, fouls: 0, breaks: 0, slams: 0 };

  override add(game: PlayedGame, side: number): void {
    super.add(game, side);
    const { counts } = this;
    /** Whether this side broke the board in play, and has had every stroke of it. */
    let unbroken = false;
    for (const move of game.moves) {
      const before = move.before.G as CarromState;
      const { last } = move.after.G as CarromState;
      if (move === game.moves[0] || before.last?.racked) {
        unbroken = sideOf(before.breaker) === side;
        if (unbroken) counts.breaks++;
      }
      if (last?.move !== 'strike' || move.side !== side) continue;

      const { colour, fell, verdict } = last;
      const keeps = verdict.ending ? verdict.ending.winner === colour : verdict.turn === 'keeps';
      unbroken &&= keeps;
      counts.strokes++;
      if (keeps) counts.keeps++;
      const wanted = [...rulebookOf(before).ownColours(before), 'queen'];
      if (fell.some((kind) => wanted.includes(kind))) counts.pots++;
      if (fell.includes('striker')) counts.fouls++;
      if (unbroken && verdict.ending) counts.slams++;
    }
  }

  override figures(): [string, string][] {
    const { strokes, keeps, pots, fouls, breaks, slams } = this.counts;
    return [
      ...super.figures(),
      ['strokes', `${strokes}`],
      ['  keep the turn', formatShare(keeps, strokes)],
      ['  pot own coin or queen', formatShare(pots, strokes)],
      ['  pocket the striker', formatShare(fouls, strokes)],
      ['breaks', `${breaks}`],
      ['  end in a white slam', formatShare(slams, breaks)],
    ];
  }
}
