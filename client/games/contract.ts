import type { PlayerID } from 'boardgame.io';
import type { FunctionComponent } from 'preact';
import type { FieldProblem, Parsed } from '../../games/parse';
import type { Move, Outcome, Position, TableGame } from '../../games/traits';
import type { Step } from '../../protocol/record';

/** A move on its way to the screen. The table reveals `to` once the game's `playoutMs` is over. */
export interface Playout<G> {
  to: Step<G>;
  /** On the scale of `performance.now()`. It lies ahead while a bot winds up. */
  startsAt: number;
}

/** All that a board knows. It fills a square box, and keeps every control inside it. */
export interface BoardProps<G> {
  /** The position at rest. It may jump anywhere: undo, replay, time travel, a resync. */
  position: Position<G>;
  playout?: Playout<G>;
  /** The seat at the bottom of the screen. */
  viewpoint: PlayerID;
  /** Whether the person at this screen may move now, for `ctx.currentPlayer`. */
  active: boolean;
  hint?: Move;
  onMove: (move: Move) => void;
}

export type Setup = Record<string, unknown>;

/** A result for input that a person wrote. The error is in the current language. */
export type Reading<T> = { value: T } | { error: string };

/** A game as the table shows it. Loaded on demand; all text is in the current language. */
export interface GameView<G = unknown> {
  game: TableGame<G>;
  /**
   * Checks a `G` from a file or from browser storage against the game's bounds. Whatever it accepts
   * must be safe to draw, narrate and play on.
   */
  parseState?(G: unknown, numPlayers: number): Parsed<G, FieldProblem>;
  Board: FunctionComponent<BoardProps<G>>;
  /** One line beside a player's name: their colour or role, and what they have won or owe. */
  SeatBadge: FunctionComponent<{ position: Position<G>; seat: PlayerID }>;
  /** One line of standing that is always in view: the leg and count to beat, the queen, points. */
  Standing?: FunctionComponent<{ position: Position<G>; viewpoint: PlayerID }>;
  /** The score sheet, shown with the move list. */
  ScoreSheet?: FunctionComponent<{ position: Position<G>; nameOf: (seat: PlayerID) => string }>;
  /** For a game that keeps a sheet only with some options. */
  hasScoreSheet?(G: G): boolean;
  /** The move as the move list writes it, in a dozen characters or so. */
  notate(step: Step<G>): string;
  /** The move's number, where players do not simply count every move. */
  numberOf?(step: Step<G>): number;
  /** One sentence on what the move that led here did, shown and read to screen readers. */
  narrate(step: Step<G>): string;
  /** What a seat plays for, said to a newcomer until the first move. */
  goal?(G: G, seat: PlayerID): string;
  /** Why the game's own rules ended the match, without naming the winner. */
  explain(outcome: Outcome, G: G): string;
  /** Reads the `position` parameter of a URL. */
  readPosition(text: string): Reading<Setup>;
  /** The `position` parameter that starts a game here. */
  writePosition(G: G): string;
  /** For a game that has a plain written form. Reading checks every move. */
  moveList?: {
    write(steps: Step<G>[]): string;
    read(text: string): Reading<{ setupData: Setup; moves: Move[] }>;
  };
  /** The lessons of the rules page, from `h2` down. */
  loadRules(): Promise<FunctionComponent>;
}

/** An option of `setupData`. The first choice is the default. */
export interface GameOption {
  field: string;
  label: string;
  help?: string;
  choices: { value: string | number | boolean; label: string }[];
}

/** A game as the home page shows it. It is in the first load, so it stays small. */
export interface GameCard {
  name: string;
  title: string;
  blurb(): string;
  /** A picture of the board that fills a square box. */
  Picture: FunctionComponent;
  /** The possible values of `numPlayers`; the first is the default. */
  playerCounts: number[];
  /** What sitting at a seat means at the start: "Attackers", "White". */
  seatLabel(seat: PlayerID): string;
  options(): GameOption[];
  load(): Promise<GameView>;
}

/** The table passes a view only states of that view's game, so it need not know their type. */
export function opaque<G>(view: GameView<G>): GameView {
  return view as unknown as GameView;
}
