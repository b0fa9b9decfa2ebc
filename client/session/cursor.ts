/**
 * The step of a history that is on the screen. Moves reach the history at once, but the cursor
 * plays them out one after another, and reveals nothing that follows from a move (a score, a
 * result) until its animation is over. The viewer can also move it back, which is the replay.
 */
import { batch, computed, signal } from '@preact/signals';
import type { PlayerID } from 'boardgame.io';
import { seatsToMove, type TableTraits } from '../../games/traits';
import { MAX_SPEED } from '../../protocol/frames';
import type { Playout } from '../games/contract';
import { isSameStep, type History, type HistoryStep } from './history';

/** With more moves than this waiting to be shown, only the last is played out. */
const MAX_BACKLOG = 4;

/** How long the board rests before each move that the viewer missed, so that the eye can follow. */
const MISSED_MOVE_PAUSE_MS = 500;

/** How many times faster a run of bots is shown after the viewer first asks. */
const FAST_SPEED = 3;

/** A player who is to be shown every move of the others, however late. */
export interface Follower {
  seat: PlayerID;
  /** How long the moves that wait may take to show. Older ones are skipped to fit. */
  budgetMs: number;
}

interface CursorOptions {
  traits?: TableTraits;
  isBot: (seat: PlayerID) => boolean;
  /** Without one, a long backlog and the moves made while the page was hidden are skipped. */
  follower?: () => Follower | undefined;
}

export class Cursor {
  readonly #history: History;
  readonly #options: CursorOptions;
  readonly #shownID = signal(0);
  readonly #revealedID = signal(0);
  readonly #playing = signal<(Playout<unknown> & { to: HistoryStep }) | undefined>(undefined);
  readonly #botSpeed = signal(1);
  /** The last step that was in view, while the page is hidden. */
  readonly #hiddenAtID = signal<number | undefined>(undefined);
  readonly #missedUpToID = signal(-1);
  readonly #unsubscribe: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  /** When the page last came back into view, by `performance.now()`. */
  #wokeAt = -Infinity;

  /** The index of the step that is at rest on the board. */
  readonly index = computed(() => this.#history.indexOf(this.#shownID.value));
  readonly step = computed(() => this.#steps[this.index.value]);
  /** The index of the last step that the viewer may know of. */
  readonly revealedIndex = computed(() => this.#history.indexOf(this.#revealedID.value));
  readonly lastRevealed = computed(() => this.#steps[this.revealedIndex.value]);
  /** Whether the end of the match has been revealed. */
  readonly over = computed(() => this.lastRevealed.value.ctx.gameover !== undefined);
  /** Whether the viewer has gone back in the replay. */
  readonly lookingBack = computed(() => this.index.value < this.revealedIndex.value);
  /** Whether every step of the history has been revealed. */
  readonly caughtUp = computed(() => this.revealedIndex.value === this.#steps.length - 1);
  /** The id of the last step that has been in view. */
  readonly seenID = computed(() => this.#hiddenAtID.value ?? this.#revealedID.value);
  /** How many moves that the viewer missed are still to be shown. */
  readonly missed = computed(() =>
    Math.max(0, this.#history.indexOf(this.#missedUpToID.value) - this.revealedIndex.value),
  );
  /** The move from `step` to the next one, while it is animated. */
  readonly playout = computed((): Playout<unknown> | undefined => this.#playing.value);
  /** A step that the debug panel's log points at. It stands in for `step` until the cursor is moved. */
  readonly preview = signal<HistoryStep | undefined>(undefined);
  /** The step that the viewer sees, and its index. */
  readonly shown = computed(() => this.preview.value ?? this.step.value);
  readonly shownIndex = computed(() => this.#history.indexOf(this.shown.value.stateID));
  /** Whether the viewer is neither in the replay nor in the debug panel's log. */
  readonly atPresent = computed(() => !this.lookingBack.value && !this.preview.value);
  /** How many times faster than life this run of bots is shown. At `MAX_SPEED` it is skipped. */
  readonly botSpeed = computed(() => this.#botSpeed.value);
  /** Whether bots are playing, in a game whose moves take time to watch. */
  readonly canHurry = computed(() => {
    const { traits, isBot } = this.#options;
    if (!traits?.windUpMs || !this.atPresent.value) return false;
    const mover = this.#playing.value?.to.move?.playerID;
    const seats = mover === undefined ? seatsToMove(this.step.value.ctx) : [mover];
    return seats.length > 0 && seats.every(isBot);
  });

  /** Starts at the history's end, and follows it until `stop`. */
  constructor(history: History, options: CursorOptions) {
    this.#history = history;
    this.#options = options;
    this.jumpToEnd();
    this.#unsubscribe = history.steps.subscribe(() => batch(() => this.#followHistory()));
  }

  stop(): void {
    this.#unsubscribe();
    clearTimeout(this.#timer);
  }

  /** Moves through the revealed steps. One step forward is played out; any other is a jump. */
  goTo(index: number): void {
    const target = Math.max(0, Math.min(index, this.revealedIndex.value));
    batch(() => {
      this.preview.value = undefined;
      if (target === this.index.value + 1) this.#playNext(0);
      else if (target !== this.index.value) this.#restAt(target);
      this.#advance();
    });
  }

  /** Steps on in the replay, cutting short a move that is still playing out. */
  stepForward(): void {
    if (this.preview.value) return this.goTo(this.shownIndex.value + 1);
    if (!this.lookingBack.value) return;
    if (this.playout.value) this.#restAt(this.index.value + 1);
    this.goTo(this.index.value + 1);
  }

  /** Speeds up the bots until a person is to move. Called again, it skips to then. */
  hurry(): void {
    if (!this.canHurry.value) return;
    const playing = this.#playing.value;
    batch(() => {
      this.#botSpeed.value = this.#botSpeed.value === 1 ? FAST_SPEED : MAX_SPEED;
      if (playing)
        this.#play(playing.to, (playing.startsAt - performance.now()) * (playing.speed ?? 1));
    });
  }

  /** Shows the history's last step at once, with no animation. */
  jumpToEnd(): void {
    this.#restAt(this.#steps.length - 1);
    this.#botSpeed.value = 1;
  }

  /** Plays out again what came after this step, or after the follower's own last move if later. */
  showMissed(seenID: number): void {
    const seat = this.#options.follower?.()?.seat;
    if (seat === undefined || this.lookingBack.value) return;
    const lastOwn = this.#steps.findLastIndex(({ move }) => move?.playerID === seat);
    const from = Math.max(this.#history.indexOf(seenID), lastOwn);
    batch(() => {
      this.#missedUpToID.value = this.#steps.at(-1)!.stateID;
      this.#revealedID.value = this.#steps[from].stateID;
      this.#restAt(from);
      this.#advance();
    });
  }

  /** The steps up to this one, which are about to arrive, were made while the viewer was cut off. */
  expectMissed(stateID: number): void {
    if (stateID > this.#steps.at(-1)!.stateID) this.#missedUpToID.value = stateID;
  }

  /** A hidden page skips animations: nobody sees them, and the browser slows its timers. */
  setVisible(visible: boolean): void {
    const seenID = this.seenID.value;
    const wasHidden = this.#hiddenAtID.value !== undefined;
    if (visible && wasHidden) this.#wokeAt = performance.now();
    batch(() => {
      this.#hiddenAtID.value = visible ? undefined : seenID;
      if (visible && wasHidden) this.showMissed(seenID);
      this.#advance();
    });
  }

  get #steps(): readonly HistoryStep[] {
    return this.#history.steps.value;
  }

  #followHistory(): void {
    // After a takeback these ids are gone, and the next moves would take them again unseen.
    this.#shownID.value = this.step.value.stateID;
    this.#revealedID.value = this.lastRevealed.value.stateID;
    // A page that was suspended gets what its socket has kept only as it wakes.
    const isWaking = performance.now() - this.#wokeAt < MISSED_MOVE_PAUSE_MS;
    const missedUpToID = isWaking ? Infinity : this.#missedUpToID.value;
    this.#missedUpToID.value = Math.min(missedUpToID, this.#steps.at(-1)!.stateID);
    const preview = this.preview.value;
    this.preview.value = preview && this.#steps.find((step) => isSameStep(preview, step));

    // The move that is playing out may have been confirmed, refused, or beaten by another step.
    const playing = this.#playing.value;
    const next = this.#steps[this.index.value + 1];
    if (playing && isSameStep(playing.to, next)) this.#playing.value = { ...playing, to: next };
    else this.#restAt(this.index.value);
    this.#advance();
  }

  #restAt(index: number): void {
    clearTimeout(this.#timer);
    const { stateID } = this.#steps[index];
    batch(() => {
      this.#playing.value = undefined;
      this.#shownID.value = stateID;
      this.#revealedID.value = Math.max(this.#revealedID.value, stateID);
    });
  }

  /** Starts on the next step that waits to be shown, if there is one, and ends a hurried run. */
  #advance(): void {
    this.#startWaitingStep();
    if (!this.canHurry.value) this.#botSpeed.value = 1;
  }

  #startWaitingStep(): void {
    const last = this.#steps.length - 1;
    if (this.lookingBack.value) {
      this.#revealedID.value = this.#steps[last].stateID;
      return;
    }
    if (this.#hiddenAtID.value !== undefined) this.#restAt(last);
    if (this.playout.value || this.index.value === last) return;
    this.#restAt(this.#firstToPlay() - 1);
    this.#playNext(this.#windUpMs(this.#steps[this.index.value + 1]));
  }

  /** The index of the oldest waiting step that there is time to play out. The last one always is. */
  #firstToPlay(): number {
    const [next, last] = [this.index.value + 1, this.#steps.length - 1];
    const follower = this.#options.follower?.();
    if (!follower) return last - next < MAX_BACKLOG ? next : last;
    let totalMs = 0;
    const tooOld = this.#steps.findLastIndex((step, index) => {
      totalMs += (this.#windUpMs(step) + this.#playoutMs(step)) / this.#speedOf(step);
      return index < next || totalMs > follower.budgetMs;
    });
    return Math.min(tooOld + 1, last);
  }

  #windUpMs({ move, stateID }: HistoryStep): number {
    const { traits, isBot } = this.#options;
    if (!move) return 0;
    const botMs = isBot(move.playerID) ? (traits?.windUpMs ?? 0) : 0;
    return Math.max(botMs, stateID <= this.#missedUpToID.value ? MISSED_MOVE_PAUSE_MS : 0);
  }

  #playoutMs({ move, G }: HistoryStep): number {
    return (move && this.#options.traits?.playoutMs?.(G)) ?? 0;
  }

  #speedOf({ move }: HistoryStep): number {
    return move && this.#options.isBot(move.playerID) ? this.#botSpeed.value : 1;
  }

  #playNext(windUpMs: number): void {
    this.#play(this.#steps[this.index.value + 1], windUpMs);
  }

  /** `startsInMs` is at life's speed, and is negative for a move that is already under way. */
  #play(to: HistoryStep, startsInMs: number): void {
    const speed = this.#speedOf(to);
    const durationMs = (startsInMs + this.#playoutMs(to)) / speed;
    const finish = (): void =>
      batch(() => {
        this.#restAt(this.#history.indexOf(to.stateID));
        this.#advance();
      });
    if (durationMs <= 0 || speed === MAX_SPEED) return finish();
    clearTimeout(this.#timer);
    const startsAt = performance.now() + startsInMs / speed;
    this.#playing.value = { to, startsAt, ...(speed > 1 && { speed }) };
    this.#timer = setTimeout(finish, durationMs);
  }
}
