import { CASTLE } from '../../../games/ringo/cells';
import type { RingoMove } from '../../../games/ringo/rules';
import { playTones, type Tone } from '../../ui/sound';

/** The sound of a piece landing on wood: a low thump and a short click together. */
function knock(pitch: number, delaySeconds: number): Tone[] {
  return [
    { hertz: 210 * pitch, endHertz: 130 * pitch, seconds: 0.1, volume: 0.3, delaySeconds },
    { hertz: 880 * pitch, seconds: 0.03, volume: 0.1, wave: 'triangle', delaySeconds },
  ];
}

export function playMoveSound({ to, captured }: RingoMove, delaySeconds: number): void {
  playTones(...knock(to === CASTLE ? 0.75 : 1, delaySeconds));
  if (captured) playTones(...knock(1.4, delaySeconds + 0.08));
}
