/**
 * What a game gives the site: `CardParts` for the home page, and `ViewParts`, loaded on demand, for a
 * match. The build completes them into a `GameCard` and a `GameView`. docs/making-games/add-a-game.md
 * has a whole example.
 */
import type { PlayerID } from 'boardgame.io';
import type { FunctionComponent } from 'preact';
import type { FieldProblem, Parsed } from '../../games/parse';
import { RUNGS } from '../../games/strategy';
import type { Move, Outcome, Position, TableGame } from '../../games/traits';
import type { Preset } from '../../protocol/presets';
import type { Step } from '../../protocol/record';
import type { About } from '../../protocol/site';
import type { EntryRules } from '../storage/merge';
import type { Learning } from './learning';
import type { ReviewView } from './review';

/** A move that is being animated. `to` becomes the position once the game's `playoutMs` is over. */
export interface Playout<G> {
  to: Step<G>;
  /** By `performance.now()`. It is in the future while a bot is shown preparing its move. */
  startsAt: number;
  /** How many times faster than life it is shown, by default 1. */
  speed?: number;
}

/**
 * A move in the making, such as a striker's place and aim, as a few numbers that only the game's
 * board can read. One from another screen may hold any numbers.
 */
export type Intent = readonly number[];

/** All that a board is given. It fills its box, and keeps every control inside it. */
export interface BoardProps<G> {
  /** The position at rest. It may jump anywhere: undo, replay, time travel, a resync. */
  position: Position<G>;
  playout?: Playout<G>;
  /** The seat at the bottom of the screen. */
  viewpoint: PlayerID;
  /** Whether the person at this screen may move now. */
  active: boolean;
  /** The seat that they move for. It differs from `ctx.currentPlayer` only in a game with stages. */
  seat?: PlayerID;
  /** While not `active`, in a game with `allowsPremove`: the seat whose premove `onMove` takes. */
  premoveSeat?: PlayerID;
  /** A premove, or a move that waits to be confirmed. Another move replaces it. */
  pending?: Move;
  /** Drops `pending`. The page has a button for that too. */
  onCancel?: () => void;
  /** Shows a line beside the board, such as why a tap came to nothing. Without one, it clears that. */
  onNotice?: (line?: string) => void;
  /** The seats of the people at this screen, for a board that celebrates a win. */
  mySeats?: readonly PlayerID[];
  hint?: Move;
  /** The steps up to and including `position`, for a board that needs to know how it came about. */
  steps?: () => Step<G>[];
  /** A player's name, for a board that shows any. */
  nameOf?: (seat: PlayerID) => string;
  onMove: (move: Move) => void;
  /** What the player to move is preparing at another screen. */
  intent?: Intent;
  /** Called with each change that this person makes to their move, as often as a pointer moves. */
  onIntent?: (intent: Intent) => void;
}

/** A game's `setupData`. */
export type Setup = Record<string, unknown>;

/** What was read from a person's input, or a message for them in the current language. */
export type Reading<Value> = Parsed<Value, string>;

export interface MatchParts<G> {
  /** The option that says how many parts there are. Its default gives one. */
  option: string;
  /** Whether sides swap from part to part, which an invitation then says. */
  swapsSides?: boolean;
  /** The part that is in play, such as "Leg 2". Nothing in a match of one part. */
  nameOf(G: G): string | undefined;
  /** The seat that began the match in the role, or with the colour, that this seat has now. */
  startingSeatOf(G: G, seat: PlayerID): PlayerID;
}

/** A game as a match's page shows it. Loaded on demand; all text is in the current language. */
export interface GameView<G = unknown> {
  game: TableGame<G>;
  /**
   * Checks a `G` from a file or from browser storage against the game's bounds. Whatever it accepts
   * must be safe to draw, narrate and play on.
   */
  parseState(G: unknown, numPlayers: number): Parsed<G, FieldProblem>;
  Board: FunctionComponent<BoardProps<G>>;
  /**
   * The board's box: a square, by default, or all the room that the page can spare. A board
   * `with-controls` has two parts, `.board-area` and `.board-controls`, which the page lays out.
   */
  shape?: 'square' | 'any' | 'with-controls';
  /** One line beside a player's name: their colour or role, and what they have won or owe. */
  SeatBadge: FunctionComponent<{ position: Position<G>; seat: PlayerID }>;
  /** The score in one line that is always in view. */
  Standing?: FunctionComponent<{ position: Position<G>; viewpoint: PlayerID }>;
  /** The score sheet, shown with the move list. It shows a name through `WithNames`. */
  ScoreSheet?: FunctionComponent<{ position: Position<G>; nameOf: (seat: PlayerID) => string }>;
  /** For a game that keeps a sheet only with some options. */
  hasScoreSheet?(G: G): boolean;
  /** The move as the move list writes it, in a dozen characters or so. */
  notate(step: Step<G>, before?: Step<G>, nameOf?: (seat: PlayerID) => string): string;
  /** A move in words, for a board that draws neither its `hint` nor what is `pending`. */
  writeHint?(move: Move, position: Position<G>, seat: PlayerID): string;
  /** Offers premoves. Asked as the player's turn comes: whether theirs is legal, and so is played. */
  allowsPremove?(position: Position<G>, move: Move): boolean;
  /** The move's number, where players do not simply count every move. */
  numberOf?(step: Step<G>): number;
  /** For a game whose matches may have several legs or boards. */
  parts?: MatchParts<G>;
  /**
   * One sentence on what the move that led here did, shown and read to screen readers. A reader who
   * is `watching` does not move next, and must not be told to.
   */
  narrate(
    step: Step<G>,
    watching?: boolean,
    nameOf?: (seat: PlayerID) => string,
    before?: Step<G>,
  ): string;
  /** The game in three short lines, for an invitation. With fewer, its blurb comes first. */
  intro(G: G): string[];
  /** What a seat plays for, in one line. A device shows each different line for four moves. */
  goal?(G: G, seat: PlayerID): string | undefined;
  /**
   * One line for each rule that matters in this position, under a name of the game's choosing, the
   * most pressing first. Each is shown once on a device. About 80 characters fit a phone.
   */
  tips?(position: Position<G>, seat: PlayerID): Record<string, string | false | undefined>;
  /** A line for the winner's banner, if the steps end in a rare feat. */
  praise?(steps: Step<G>[]): string | undefined;
  /** Why the game's own rules ended the match, without naming the winner. */
  explain(outcome: Outcome, G: G): string;
  /** Takes the place of `explain`, and is also asked of an ending that names no winner. */
  describeResult?(position: Position<G>): string | undefined;
  /** Reads the `position` parameter of a URL. A game has both this and `writePosition`, or neither. */
  readPosition?(text: string): Reading<Setup>;
  /** The `position` parameter that starts a game here. */
  writePosition?(G: G): string;
  /** For a game that has a plain written form. Reading checks every move. */
  moveList?: {
    /** False for steps that the written form cannot hold. */
    canWrite?(steps: Step<G>[]): boolean;
    write(steps: Step<G>[]): string;
    /** `ending` is a result that the moves do not give, such as a resignation. */
    read(text: string): Reading<{ setupData: Setup; moves: Move[]; ending?: Outcome }>;
  };
  /** What the game stores in the browser, so that it moves to another device with its player. */
  storedEntries?(): Promise<EntryRules>;
  /** The lessons of the rules page, from `h2` down. */
  loadRules(): Promise<FunctionComponent>;
  /** A place to practise alone: the pages at `/practice/<game>`. */
  loadPractice?(): Promise<FunctionComponent>;
  /** How the review of a finished match shows the game's analysis. */
  loadReview?(): Promise<ReviewView<G>>;
  /** What the game's page at `/learn/<game>` offers besides its rules. */
  loadLearning?(): Promise<Learning<G>>;
}

/** An option of `setupData`. The first choice is the default. */
export interface GameOption {
  field: string;
  label: string;
  help?: string;
  /** Whether it means anything beside the other choices. If not, it is hidden and left at its default. */
  appliesTo?: (setup: Setup) => boolean;
  /** Picking a choice on the home page also picks its `along`, which can then be changed. */
  choices: { value: string | number | boolean; label: string; along?: Setup }[];
}

/** A game's `view`. What it leaves out is as for a game that has none. */
export type ViewParts<G> = Partial<Omit<GameView<G>, 'game' | `load${string}`>>;

/** A game's `card`. It is in the first load, so it stays small and imports no rules. */
export interface CardParts {
  blurb(): string;
  /** A picture of the board that fills a square box. */
  Picture: FunctionComponent;
  /** What sitting at a seat means at the start: "Attackers", "White". */
  seatLabel(seat: PlayerID, setup?: Setup): string;
  options(): GameOption[];
  /** Each option's `help` by its field, for a card that keeps those words out of the first load. */
  loadHelp?(): Promise<{ help: () => Record<string, string> }>;
  /** The numbers of players for these options, if they are not those of the defaults. */
  playerCountsFor?(setup: Setup): number[] | undefined;
  /** Up to three usual ways to play, behind which the options fold away. The first is the default. */
  presets?(): Preset[];
  /** How long a match usually takes, in a game without presets. */
  minutes?: number;
  /**
   * The seat that usually wins in ordinary play, which an invited friend then gets. Nothing if the
   * match is even. `setup` has every option, at its default unless it was chosen.
   */
  strongerSeat?(setup: Setup): PlayerID | undefined;
  /** A new match's `setupData`, from the options that are not at their default. Without this it is
   * `about.setupData`, with the value of every option. */
  setupData?(chosen: Setup): unknown;
  /** What there is to do each day. */
  daily?: { href: string; title(): string };
}

/** A game as the home page shows it. */
export interface GameCard
  extends CardParts, Pick<About, 'name' | 'title' | 'playerCounts' | 'botLevels'> {
  /** `about.setupData`. */
  baseSetup?: Setup;
  hasRules: boolean;
  hasLearning: boolean;
  load(): Promise<GameView>;
}

export function setupDataOf(card: GameCard, chosen: Setup): unknown {
  if (card.setupData) return card.setupData(chosen);
  const setup = { ...card.baseSetup };
  for (const { field, choices } of card.options()) setup[field] = choices[0].value;
  // Many games tell "no options" by `setupData` being absent.
  return Object.keys(Object.assign(setup, chosen)).length > 0 ? setup : card.baseSetup;
}

export function botLevelsOf(card: Pick<GameCard, 'botLevels'>): readonly number[] {
  return card.botLevels ?? RUNGS;
}
