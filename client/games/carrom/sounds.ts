// The sounds of a stroke: a few tones for each impact, louder the harder it is.

import type { Impact } from '../../../games/carrom/physics/trace';
import { MAX_SPEED } from '../../../games/carrom/striker';
import { playTones, type Tone } from '../../ui/tones';

/** A break makes dozens of contacts in one frame; the ear tells only the hardest apart. */
const MOST_AT_ONCE = 3;

const CLATTER_SECONDS = [0.02, 0.1, 0.165, 0.22, 0.26, 0.29];

type ImpactSound = Pick<Impact, 'against' | 'speed'>;

export function tonesOf({ against, speed }: ImpactSound): Tone[] {
  const force = Math.min(1, speed / MAX_SPEED) ** 0.7;
  switch (against) {
    case 'piece':
      // Partials that are no multiples of each other sound like wood, not like a note.
      return [
        { hertz: 1500 + 500 * force, seconds: 0.035, volume: 0.2 * force },
        { hertz: 3400 + 900 * force, seconds: 0.018, volume: 0.12 * force },
      ];
    case 'frame':
      return [
        { hertz: 330, endHertz: 220, seconds: 0.08, volume: 0.24 * force, wave: 'triangle' },
        { hertz: 940, seconds: 0.025, volume: 0.09 * force },
      ];
    case 'corner':
      // The hole under the piece makes the knock hollow.
      return [
        { hertz: 480, endHertz: 380, seconds: 0.05, volume: 0.26 * force, wave: 'triangle' },
        { hertz: 1250, seconds: 0.02, volume: 0.1 * force, delaySeconds: 0.035 },
      ];
    case 'lip':
      // The piece clatters on its edges as it settles, ever faster and softer.
      return CLATTER_SECONDS.map((delaySeconds, tap) => ({
        hertz: 1050 + 130 * tap,
        seconds: 0.03,
        volume: (0.1 + 0.14 * force) * 0.75 ** tap,
        wave: 'triangle',
        delaySeconds,
      }));
    case 'pocket':
      return [
        { hertz: 620, seconds: 0.04, volume: 0.05 + 0.1 * force },
        { hertz: 260, endHertz: 130, seconds: 0.2, volume: 0.2 + 0.1 * force, delaySeconds: 0.07 },
        { hertz: 1150, seconds: 0.03, volume: 0.05, delaySeconds: 0.17 },
      ];
  }
}

export function playImpacts(impacts: ImpactSound[]): void {
  const atPockets = impacts.filter(({ against }) => against === 'pocket' || against === 'lip');
  const hits = impacts.filter((impact) => !atPockets.includes(impact));
  const hardest = hits.sort((one, other) => other.speed - one.speed).slice(0, MOST_AT_ONCE);
  playTones(...[...atPockets, ...hardest].flatMap(tonesOf));
}
