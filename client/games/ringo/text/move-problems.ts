import type { Side } from '../../../../games/ringo/rules';
import { translated } from '../../../ui/language';
import type { Obstacle } from '../obstacles';

const reasons = translated<Record<Obstacle, string>>(
  {
    'unknown-cell': 'That is not a cell of this board.',
    'no-piece': 'There is no piece to move there.',
    'enemy-piece': 'That piece belongs to the other side.',
    'leaves-castle': 'A piece in the castle never moves again.',
    'out-of-reach': 'A piece steps one cell, or jumps one enemy in a straight line.',
    'attacker-outward': 'An attacker never moves outward.',
    'defender-in-castle': 'A defender never enters the castle.',
    occupied: 'That cell is taken. A capture lands on the empty cell behind an enemy.',
    'no-enemy-to-jump': 'A piece steps one cell, unless it has an enemy to jump.',
    'jump-into-castle': 'No jump ends in the castle.',
    'jump-over-neutral': 'A piece in the neutral zone cannot be jumped.',
    'neutral-limit': 'The neutral zone may not hold more attackers than there are defenders.',
    'game-over': 'The game is over.',
    'not-to-move': 'It is not this side’s turn.',
    stuck: 'This piece cannot move.',
    crowded: 'Pieces that it cannot jump are in its way.',
  },
  {
    'unknown-cell': 'Questa casella non esiste sul tavoliere.',
    'no-piece': 'Lì non c’è nessuna pedina da muovere.',
    'enemy-piece': 'Quella pedina è dell’avversario.',
    'leaves-castle': 'Una pedina nel castello non si muove più.',
    'out-of-reach': 'Una pedina si sposta di una casella, o salta un avversario in linea retta.',
    'attacker-outward': 'Un attaccante non torna mai verso l’esterno.',
    'defender-in-castle': 'Un difensore non entra mai nel castello.',
    occupied:
      'La casella è occupata. Per catturare si atterra su quella libera oltre l’avversario.',
    'no-enemy-to-jump': 'Senza un avversario da saltare, ci si sposta di una sola casella.',
    'jump-into-castle': 'Nessun salto può finire nel castello.',
    'jump-over-neutral': 'Una pedina nella zona neutrale non si può saltare.',
    'neutral-limit':
      'Nella zona neutrale non possono stare più attaccanti di quanti sono i difensori.',
    'game-over': 'La partita è finita.',
    'not-to-move': 'Non tocca a questa parte.',
    stuck: 'Questa pedina non può muoversi.',
    crowded: 'È bloccata da pedine che non può saltare.',
  },
);

const notYourTurn = translated('It is not your turn.', 'Non tocca a te.');

const ownPieces = translated<Record<Side, string>>(
  {
    attackers: 'Move an attacker: a red piece with a star.',
    defenders: 'Move a defender: a white piece with a tower.',
  },
  {
    attackers: 'Muovi un attaccante: una pedina rossa con la stella.',
    defenders: 'Muovi un difensore: una pedina bianca con la torre.',
  },
);

export function explainMoveProblem(code: Obstacle): string {
  return reasons()[code];
}

/** Why a tap came to nothing. A player who took an enemy piece is told their own. */
export function explainRejection(obstacles: Obstacle[], side: Side, own?: Side): string {
  if (obstacles[0] === 'not-to-move' && own && own !== side) return notYourTurn();
  return obstacles[0] === 'enemy-piece'
    ? ownPieces()[side]
    : obstacles.map(explainMoveProblem).join(' ');
}
