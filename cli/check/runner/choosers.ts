// Which of the listed plays to try.

import { pick, seededRandom } from '../../../games/random';
import { callKey, type Play } from '../jobs';

/** Gives plays one after another, for as long as the game does not take them. */
export type Chooser = (listed: Play[]) => Iterable<Play>;

/**
 * In half of all matches every listed play is as likely as another. In the rest every move's name
 * is, so that `pass` is also tried where it stands among a hundred placements.
 */
export function randomChooser(seed: string): Chooser {
  const random = seededRandom(`${seed}/choices`);
  const byName = random() < 0.5;
  return function* (listed) {
    let left = listed;
    while (left.length > 0) {
      const name = byName && pick([...new Set(left.map((play) => play.name))], random);
      const chosen = pick(name ? left.filter((play) => play.name === name) : left, random);
      yield chosen;
      left = left.filter((play) => play !== chosen);
    }
  };
}

/**
 * Follows a script from which plays may have been cut. It skips those that are no longer listed, and
 * lets another seat make one whose turn has shifted.
 */
export function scriptChooser(script: Play[]): Chooser {
  let next = 0;
  return function* (listed) {
    const keys = listed.map(callKey);
    while (next < script.length) {
      const wanted = script[next++];
      const key = callKey(wanted);
      const same = listed.filter((_, index) => keys[index] === key);
      if (same.length > 0) yield same.find((play) => play.playerID === wanted.playerID) ?? same[0];
    }
  };
}
