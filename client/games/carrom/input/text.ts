import { translated } from '../../../ui/language';

/** The words on the controls under the table. */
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
    pots: 'che va in buca',
    rattles: 'che rimbalza fuori dalla buca',
  },
);
