// The words of the drills.

import { type Drill, DRILLS, type Skill } from '../../../../games/carrom/practice/drill';
import { translated } from '../../../ui/language';

export const drillText = translated(
  {
    skills: {
      straight: {
        name: 'Straight',
        task: 'Line the striker up behind the white coin, and send it straight into a pocket.',
      },
      cut: {
        name: 'Cut',
        task: 'Hit the white coin off centre, so that it leaves at an angle for a pocket.',
      },
      throw: {
        name: 'Throw',
        task: 'Cut the white coin in. The striker drags it a few degrees its own way, so cut thinner.',
      },
      pace: {
        name: 'Pace',
        task: 'Pocket the white coin: hard enough to get there, and soft enough to stay in.',
      },
      striker: {
        name: 'Save the striker',
        task: 'Pocket the white coin without following it in: play softly, or hit it off centre.',
      },
      choice: {
        name: 'The easy pot',
        task: 'Find the white coin with the surest way to a pocket, and pocket it.',
      },
      rebound: {
        name: 'Rebound',
        task: 'Shoot forward into the frame, and pocket the white coin on the rebound.',
      },
      double: {
        name: 'Double',
        task: 'Drive the white coin into the frame, so that it comes back into a pocket.',
      },
      back: {
        name: 'Back shot',
        task: 'Shoot backward, and pocket the white coin on your own side.',
      },
      frame: {
        name: 'Coin on the frame',
        task: 'Clip the white coin, so that it runs along the frame into a pocket.',
      },
      combination: {
        name: 'Coin onto coin',
        task: 'Hit one coin onto another, so that a white one drops.',
      },
      break: {
        name: 'Break',
        task: 'Break the rack, and pocket a white coin but no black one.',
      },
      queen: {
        name: 'Queen and cover',
        task: 'Pocket the queen, and cover her with a white coin by the next stroke.',
      },
    } satisfies Record<Skill, { name: string; task: string }>,
    results: {
      solved: 'Solved.',
      'cover-next': 'The queen is down. Now cover her with a white coin.',
      striker: 'The striker fell. Try less power, or another angle.',
      black: 'A black coin fell, and that one is your opponent’s.',
      'queen-first': 'The queen must drop before her cover.',
      rattled: 'It rattled out. A softer stroke gives the coin time to fall.',
      missed: 'Missed. Retry keeps your aim, and the lines show where it went.',
    },
    otherStroke: (task: string) => `In, but by another stroke. ${task}`,
    solved: (tries: number, shown: boolean): string => {
      if (shown) return 'Solved, with help. Play it again for more stars.';
      return tries === 1 ? 'Solved at the first try!' : `Solved in ${tries} tries.`;
    },
    yourTurn: 'That is the bot’s stroke. Retry gives you its place and aim.',
  },
  {
    skills: {
      straight: {
        name: 'Tiro dritto',
        task: 'Allinea lo striker dietro la pedina bianca e mandala dritta in buca.',
      },
      cut: {
        name: 'Taglio',
        task: 'Colpisci la pedina bianca di lato, perché parta ad angolo verso una buca.',
      },
      throw: {
        name: 'Trascinamento',
        task: 'Taglia la pedina bianca. Lo striker la trascina di qualche grado: taglia più fine.',
      },
      pace: {
        name: 'Dosare la forza',
        task: 'Imbuca la pedina bianca: abbastanza forte da arrivare, abbastanza piano da restare dentro.',
      },
      striker: {
        name: 'Salva lo striker',
        task: 'Imbuca la pedina bianca senza seguirla in buca: tira piano, o colpiscila di lato.',
      },
      choice: {
        name: 'La buca facile',
        task: 'Trova la pedina bianca con la via più sicura verso una buca, e imbucala.',
      },
      rebound: {
        name: 'Sponda',
        task: 'Tira in avanti sulla sponda e imbuca la pedina bianca di rimbalzo.',
      },
      double: {
        name: 'Raddoppio',
        task: 'Manda la pedina bianca sulla sponda, perché torni indietro in una buca.',
      },
      back: {
        name: 'Tiro all’indietro',
        task: 'Tira all’indietro e imbuca la pedina bianca dal tuo lato.',
      },
      frame: {
        name: 'Pedina a sponda',
        task: 'Sfiora la pedina bianca, perché corra lungo la sponda fino in buca.',
      },
      combination: {
        name: 'Pedina su pedina',
        task: 'Manda una pedina su un’altra, perché ne cada una bianca.',
      },
      break: {
        name: 'Spaccata',
        task: 'Spacca e imbuca una pedina bianca, ma nessuna nera.',
      },
      queen: {
        name: 'Regina e conferma',
        task: 'Imbuca la regina e confermala con una pedina bianca entro il tiro successivo.',
      },
    },
    results: {
      solved: 'Risolto.',
      'cover-next': 'La regina è in buca. Ora confermala con una pedina bianca.',
      striker: 'Lo striker è caduto. Prova con meno forza o un altro angolo.',
      black: 'È caduta una pedina nera, che è dell’avversario.',
      'queen-first': 'La regina deve cadere prima della conferma.',
      rattled: 'È rimbalzata fuori. Un tiro più dolce le dà il tempo di cadere.',
      missed: 'Mancata. Riprova mantiene la mira, e le linee mostrano com’è andata.',
    },
    otherStroke: (task) => `In buca, ma con un altro tiro. ${task}`,
    solved: (tries, shown) => {
      if (shown) return 'Risolto, con un aiuto. Rigiocalo per avere più stelle.';
      return tries === 1 ? 'Risolto al primo tentativo!' : `Risolto in ${tries} tentativi.`;
    },
    yourTurn: 'Questo è il tiro del bot. Riprova ti dà la sua posizione e la sua mira.',
  },
);

/** A drill's place among those of its skill, from 1. */
export function drillNumber(drill: Drill): number {
  return DRILLS.filter(({ skill }) => skill === drill.skill).indexOf(drill) + 1;
}

export function drillTitle(drill: Drill): string {
  return `${drillText().skills[drill.skill].name}\u00a0${drillNumber(drill)}`;
}

export function drillTask({ skill }: Drill): string {
  return drillText().skills[skill].task;
}
