import type { Ctx, Game, PlayerID } from 'boardgame.io';

/** A game's state without boardgame.io's plugin state, undo stacks and state id. */
export interface Position<G = unknown> {
  G: G;
  ctx: Ctx;
}

export interface Move {
  name: string;
  args: unknown[];
}

/** Why input is refused: a stable code that a site can translate, and the cause in English. */
export interface Problem<Code extends string = string> {
  code: Code;
  message: string;
}

/** The fields of `ctx.gameover` that the host and the site read, as `readOutcome` gives them. */
export type Outcome = ({ winner: PlayerID } | { draw: true }) & {
  winners?: PlayerID[];
  /** In an ending with no winner, the seats that have lost all the same. The others have drawn. */
  losers?: PlayerID[];
  /** Empty if the game gave none. */
  reason: string;
  /** The seat that resigned or aborted. Older matches lack it. */
  by?: PlayerID;
};

export const ACTION_NAMES = [
  'resign',
  'abort',
  'draw',
  'takeback',
  'claim',
  'rematch',
  'start',
] as const;

/** Something that players may do at the table, if the game offers it. */
export type ActionName = (typeof ACTION_NAMES)[number];

/** A move or an event, written as boardgame.io's `ai.enumerate` writes them. */
export type FallbackMove = ({ move: string } | { event: string }) & { args?: unknown[] };

/** A function is given only what the seat may see. Declared as a method, to fit a game of any `G`. */
type ChooseFallback<G> = {
  choose(view: Position<G> & { playerID: PlayerID }): FallbackMove;
}['choose'];

/** What becomes of a seat: its side loses the match, a bot takes over, or moves are made for it. */
export type Fallback<G = unknown> = 'end' | 'bot' | FallbackMove | ChooseFallback<G>;

/** What a game may tell the host and the site about itself, in its `table` field. All optional. */
export interface TableTraits<G = unknown> {
  /**
   * The seats that win and lose together. By default every seat is its own side. `G` is for sides that
   * depend on a match's options. It may be any state of the match, as any viewer sees it.
   */
  sides?(numPlayers: number, G?: G): PlayerID[][];
  /** The seats that the rules have knocked out. By default they are read from the turn order and `endIf`. */
  eliminated?(position: Position<G>): readonly (PlayerID | number)[];
  /** Of several seats that may move, those that the game waits for. Only they are timed. */
  awaited?(position: Position<G>): readonly (PlayerID | number)[];
  /** Events that players may send without arguments. `tavolo build` adds those that the board calls. */
  plainEvents?: readonly ('endTurn' | 'pass' | 'endStage' | 'endPhase')[];
  /** The actions that the table offers. By default, all but `takeback`. */
  actions?: readonly ActionName[];
  /** Adds `takeback` to the actions. */
  takebacks?: boolean;
  /** For a seat that runs out of time. By default a bot takes over if two sides remain, or it ends. */
  onTimeout?: Fallback<G>;
  /** For a seat that resigns. The default is the same. */
  onResign?: Fallback<G>;
  /** For a seat that is left, or claimed as gone. By default one without secrets waits for somebody else. */
  onLeave?: Fallback<G>;
  /**
   * A move, with no arguments, that takes its player out of the game. It may be made out of turn. In
   * place of a bot taking over, the table makes it at once for a seat that goes out.
   */
  leaveMove?: string;
  /** The level of a bot that takes over. By default, the first that the host has. */
  botLevel?: number;
  /** A rematch moves everybody one seat on. This gives its `setupData`, if that names a seat. */
  rematchSetup?(setupData: unknown): unknown;
  /** The `setupData` of a club's tournament, unless its organiser chooses other. */
  tournamentSetup?: unknown;
  /** What each seat has scored in a finished match. The margins break a tournament's ties. */
  scores?(G: G): number[];
  /** How long boards take to show the move that led to `G`. Clocks and bots wait for it. */
  playoutMs?(G: G): number;
  /** How long boards show a bot preparing a move before it plays out. */
  windUpMs?: number;
  /** Turns a `ctx.gameover` of the game's own kind, such as `'b'`, into one like `{ winner: '1' }`. */
  outcome?(gameover: unknown): unknown;
  /** The game's own fields of `ctx.gameover`, for a match that ends by resignation or the like. */
  standing?(G: G): Record<string, unknown>;
  /** Why a move would be refused, so that the player is told more than "invalid". */
  checkMove?(position: Position<G>, move: Move): Problem | undefined;
  /**
   * The part of a move's arguments that the rules read, whatever a client has sent. The host plays,
   * stores and passes on only that.
   */
  usedArgs?(move: Move): unknown[];
}

/** The default for `Game`'s second parameter: the plugins' APIs in 0.50, and `ctx` in 0.49. */
type DefaultContext = Game extends Game<infer _G, infer Context, infer _Data> ? Context : never;

/** A plain boardgame.io game. The stock server ignores `table`. */
export type TableGame<G = unknown, SetupData = unknown> = Game<G, DefaultContext, SetupData> & {
  name: string;
  table?: TableTraits<G>;
};

export function sidesOf(
  game: Pick<TableGame, 'table'>,
  { G, ctx }: { G: unknown; ctx: Pick<Ctx, 'numPlayers'> },
): PlayerID[][] {
  return game.table?.sides?.(ctx.numPlayers, G) ?? seatsOf(ctx).map((seat) => [seat]);
}

/** The seats that may move now, with the current player first. In a stage there can be several. */
export function seatsToMove({ gameover, activePlayers, currentPlayer }: Ctx): PlayerID[] {
  if (gameover !== undefined) return [];
  if (!activePlayers) return [currentPlayer];
  const isCurrent = (seat: PlayerID): number => Number(seat === currentPlayer);
  return Object.keys(activePlayers).sort((a, b) => isCurrent(b) - isCurrent(a));
}

export function seatsOf({ numPlayers }: Pick<Ctx, 'numPlayers'>): PlayerID[] {
  const seats: PlayerID[] = [];
  while (seats.length < numPlayers) seats.push(`${seats.length}`);
  return seats;
}

export function winnersOf(outcome: Outcome): PlayerID[] {
  return 'winner' in outcome ? (outcome.winners ?? [outcome.winner]) : [];
}
