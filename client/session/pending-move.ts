import { effect, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import { seatsToMove, type Move } from '../../games/traits';
import type { GameView } from '../games/contract';
import { actionOf, type GameAction } from './engine';
import { isSameStep, type HistoryStep } from './history';
import type { SeatAction, Session } from './session';

type PremoveRules = Pick<GameView, 'allowsPremove' | 'parts'>;

interface Held {
  /** One seat's plays, such as a move and the end of the turn. */
  plays: GameAction[];
  /** The last step that is known to leave them standing. */
  after: HistoryStep;
  /** Only a premove has them. */
  rules?: PremoveRules;
}

/**
 * A move that has been chosen but not yet played: a premove, which waits for the player's turn, or a
 * move that waits to be confirmed. Its result is not shown, or cancelling would let a player peek.
 */
export class PendingMove {
  /** Whether plays wait for `send`. There are then no premoves, which would go unconfirmed. */
  readonly confirms = signal(false);
  /** The id of the step at which a premove was last dropped, other than by its player. */
  readonly droppedAt = signal<number | undefined>(undefined);

  readonly #session: Session;
  readonly #held = signal<Held | undefined>(undefined);
  /** What the board has played so far in this go. */
  #incoming: GameAction[] = [];

  constructor(session: Session) {
    this.#session = session;
    effect(() => this.#followMatch());
  }

  get plays(): GameAction[] {
    return this.#held.value?.plays ?? [];
  }

  /** The move for the board to draw: not in the replay, nor in another player's view. */
  get shown(): Move | undefined {
    const { cursor, viewer } = this.#session;
    return this.plays.find(
      (play) => isMove(play) && play.playerID === viewer && cursor.atPresent.value,
    );
  }

  get isPremove(): boolean {
    return this.#held.value?.rules !== undefined;
  }

  /** The seat that may choose a premove while it cannot move, if the game has premoves. */
  premoveSeat({ allowsPremove }: PremoveRules): PlayerID | undefined {
    const { mySeats, viewer, running, cursor, players } = this.#session;
    if (!allowsPremove || this.confirms.value || mySeats.length !== 1) return undefined;
    const isPlaying = running && !cursor.over.value && !players[Number(mySeats[0])].out;
    return isPlaying && cursor.atPresent.value ? (viewer ?? undefined) : undefined;
  }

  premove(move: Move, rules: PremoveRules): void {
    const playerID = this.premoveSeat(rules);
    if (playerID === undefined) return;
    const after = this.#session.cursor.lastRevealed.value;
    this.droppedAt.value = undefined;
    this.#held.value = { plays: [{ type: 'move', ...move, playerID }], after, rules };
  }

  /** Plays an action, or holds it to be confirmed with the others that the board makes in one go. */
  play(action: SeatAction): void {
    this.droppedAt.value = undefined;
    if (!this.confirms.value || !('name' in action)) return this.#session.play(action);
    if (this.#incoming.push(action) === 1) queueMicrotask(() => this.#hold());
  }

  send(): void {
    const { plays } = this;
    this.cancel();
    for (const play of plays) if (this.#isToMove(play.playerID)) this.#session.play(play);
  }

  cancel(): void {
    this.#held.value = undefined;
  }

  /** Another move replaces the one that is held. An event alone, such as `endTurn`, follows it. */
  #hold(): void {
    const incoming = this.#incoming.splice(0);
    const kept = incoming.some(isMove) ? [] : this.plays.filter(isMove);
    const plays = [...kept, ...incoming];
    // A board that moves by itself may ask again each time that it is drawn.
    if (JSON.stringify(plays) === JSON.stringify(this.plays)) return;
    this.#held.value = { plays, after: this.#session.history.latest.value };
  }

  #isToMove(seat: PlayerID): boolean {
    return seatsToMove(this.#session.history.latest.value.ctx).includes(seat);
  }

  /** Whether a takeback, a move from another device, a new leg or the like has overtaken a move. */
  #isOvertaken({ plays: [{ playerID }], after, rules }: Held): boolean {
    const { history, mySeats, running } = this.#session;
    const [first, ...since] = history.steps.value.slice(history.indexOf(after.stateID));
    if (!isSameStep(after, first) || !mySeats.includes(playerID)) return true;
    if (since.some((step) => actionOf(step)?.playerID === playerID)) return true;
    if (!rules) return !this.#isToMove(playerID);
    const { G, ctx } = history.latest.value;
    const isNewPart = rules.parts?.nameOf(G) !== rules.parts?.nameOf(first.G);
    return !running || isNewPart || ctx.gameover !== undefined;
  }

  #followMatch(): void {
    const held = this.#held.value;
    if (!held) return;
    const session = this.#session;
    const latest = session.history.latest.value;
    const [play] = held.plays;
    const isDue =
      held.rules && session.ready && session.cursor.caughtUp.value && this.#isToMove(play.playerID);
    if (
      this.#isOvertaken(held) ||
      (isDue && !held.rules?.allowsPremove?.(session.visible(latest), play))
    ) {
      if (held.rules) this.droppedAt.value = latest.stateID;
      this.cancel();
    } else if (held.after !== latest) {
      this.#held.value = { ...held, after: latest };
    } else if (isDue) {
      // After the page's redraw, which is a microtask too, so that the move which it answers is animated.
      const send = (): unknown => this.#held.value === held && this.send();
      queueMicrotask(() => queueMicrotask(send));
    }
  }
}

const isMove = ({ type }: GameAction): boolean => type === 'move';
