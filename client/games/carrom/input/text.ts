import type { PieceKind } from '../../../../games/carrom/geometry';
import type { AimingGuide } from '../../../../games/carrom/physics/guide';
import { translated } from '../../../ui/language';
import { degrees } from '../maths';
import type { StrikerAim, StrikerPose } from '../shooter-view';

/** The text on the board: prompts, controls, keyboard help and what screen readers are told. */
export const text = translated(
  {
    controls: 'Stroke controls',
    striker: 'Striker',
    fineAim: 'Fine aim',
    power: 'Power',
    shoot: 'Shoot',
    slideToShoot: 'Slide to shoot',
    backToCancel: 'Slide back to cancel',
    tap: 'Tap the table to aim',
    thenSlide: 'then fine-tune, and slide to shoot',
    modes: { pull: 'Pull', set: 'Aim' },
    switchTo: {
      pull: 'Pull: switch to aiming and shooting in one pull',
      set: 'Aim: switch to aiming first, with a wheel and a power slider',
    },
    board: 'Carrom table',
    pull: 'Pull back, then let go',
    pullAnywhere: 'from the striker, or anywhere on the table',
    playHint: 'Play the hint',
    place: 'Put the coin back inside the ring',
    placeHere: 'Place it here',
    slidingKeys: '← → slide · ↑ aim forward · ↓ aim backward · Shift: fine steps',
    aimingKeys: '← → turn · ↑ ↓ power · Shift: fine steps · Enter shoots · Esc: back',
    placingKeys: '← → ↑ ↓ move the coin · Shift: fine steps · Enter places it',
    across: (mm: number) => `${Math.abs(mm)} mm ${mm < 0 ? 'left' : 'right'}`,
    along: (mm: number) => `${Math.abs(mm)} mm ${mm < 0 ? 'down' : 'up'}`,
    strikerAt: (across?: string) => `Striker ${across ? `${across} of` : 'at'} the middle`,
    coinAt: (across: string, along: string) => `Coin ${across} and ${along} from the centre`,
    bearing: (degrees: number) =>
      degrees === 0 ? 'Straight ahead' : `${Math.abs(degrees)}° ${degrees < 0 ? 'left' : 'right'}`,
    powerAt: (percent: number) => `power ${percent}%`,
    hits: {
      white: 'hits a white coin',
      black: 'hits a black coin',
      queen: 'hits the queen',
    } satisfies Record<PieceKind, string>,
    hitsNothing: 'hits nothing',
    drops: 'the striker drops',
    pots: 'which drops',
    rattles: 'which rattles out',
  },
  {
    controls: 'Comandi del tiro',
    striker: 'Striker',
    fineAim: 'Mira fine',
    power: 'Forza',
    shoot: 'Tira',
    slideToShoot: 'Scorri e tira',
    backToCancel: 'Torna indietro per annullare',
    tap: 'Tocca il tavolo per mirare',
    thenSlide: 'poi affina la mira e scorri per tirare',
    modes: { pull: 'Fionda', set: 'Mira' },
    switchTo: {
      pull: 'Fionda: passa a mira e tiro in un solo gesto',
      set: 'Mira: passa alla mira fissa, con rotella e cursore della forza',
    },
    board: 'Tavolo da Carrom',
    pull: 'Tira indietro, poi lascia',
    pullAnywhere: 'dallo striker o da qualsiasi punto del tavolo',
    playHint: 'Gioca il suggerimento',
    place: 'Rimetti la pedina dentro l’anello',
    placeHere: 'Mettila qui',
    slidingKeys: '← → sposta · ↑ mira avanti · ↓ mira indietro · Maiusc: passi fini',
    aimingKeys: '← → ruota · ↑ ↓ forza · Maiusc: passi fini · Invio tira · Esc: indietro',
    placingKeys: '← → ↑ ↓ sposta la pedina · Maiusc: passi fini · Invio la posa',
    across: (mm) => `${Math.abs(mm)} mm a ${mm < 0 ? 'sinistra' : 'destra'}`,
    along: (mm) => `${Math.abs(mm)} mm in ${mm < 0 ? 'basso' : 'alto'}`,
    strikerAt: (across) => `Striker ${across ? `${across} del` : 'al'} centro`,
    coinAt: (across, along) => `Pedina ${across} e ${along} rispetto al centro`,
    bearing: (degrees) =>
      degrees === 0
        ? 'Dritto'
        : `${String(Math.abs(degrees)).replace('.', ',')}° a ${degrees < 0 ? 'sinistra' : 'destra'}`,
    powerAt: (percent) => `forza ${percent}%`,
    hits: {
      white: 'colpisce una pedina bianca',
      black: 'colpisce una pedina nera',
      queen: 'colpisce la regina',
    },
    hitsNothing: 'non colpisce nulla',
    drops: 'lo striker va in buca',
    pots: 'che va in buca',
    rattles: 'che rimbalza fuori dalla buca',
  },
);

export function describePlace(x: number): string {
  const mm = Math.round(x);
  return text().strikerAt(mm === 0 ? undefined : text().across(mm));
}

export function describeBearing({ bearing }: StrikerAim): string {
  return text().bearing(Math.round(degrees(bearing) * 10) / 10);
}

export function describePower({ power }: StrikerAim): string {
  return text().powerAt(Math.round(power * 100));
}

function describeGuide({ struck, drops }: AimingGuide): string[] {
  if (!struck) return [drops ? text().drops : text().hitsNothing];
  const hit = text().hits[struck.piece.kind];
  if (struck.drops) return [hit, text().pots];
  return struck.rattles ? [hit, text().rattles] : [hit];
}

/** A stroke in the making, for the keyboard's help and for screen readers. */
export function describePose({ x, aim }: StrikerPose, guide?: AimingGuide): string {
  if (!aim) return describePlace(x);
  return [describeBearing(aim), describePower(aim), ...(guide ? describeGuide(guide) : [])].join(
    ', ',
  );
}
