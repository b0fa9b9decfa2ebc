// A stroke in the making, in words, for the keyboard's help and for screen readers.

import type { AimingGuide } from '../../../../games/carrom/physics/guide';
import { degrees } from '../maths';
import type { StrikerAim, StrikerPose } from '../shooter-view';
import { labels } from '../text/labels';
import { text } from './text';

export function describePlace(x: number): string {
  const mm = Math.round(x);
  return labels().strikerAt(mm === 0 ? undefined : labels().across(mm));
}

export function describeBearing({ bearing }: StrikerAim): string {
  return labels().bearing(Math.round(degrees(bearing) * 10) / 10);
}

export function describePower({ power }: StrikerAim): string {
  return labels().power(Math.round(power * 100));
}

function describeGuide({ struck, drops }: AimingGuide): string[] {
  if (!struck) return [drops ? labels().drops : labels().hitsNothing];
  const hit = labels().hits[struck.piece.kind];
  if (struck.drops) return [hit, text().pots];
  return struck.rattles ? [hit, text().rattles] : [hit];
}

export function describePose({ x, aim }: StrikerPose, guide?: AimingGuide): string {
  if (!aim) return describePlace(x);
  return [describeBearing(aim), describePower(aim), ...(guide ? describeGuide(guide) : [])].join(
    ', ',
  );
}
