/** What the table and the page that holds an author's board know of each other. */
import type { ChatMessage, FilteredMetadata, LogEntry, PlayerID, State } from 'boardgame.io';

type Dispatchers = Record<string, (...args: unknown[]) => void>;

/** boardgame.io's board props. */
export interface StockProps extends Pick<State<unknown>, 'G' | 'ctx' | 'plugins' | '_stateID'> {
  log: LogEntry[];
  playerID: PlayerID | null;
  isActive: boolean;
  isMultiplayer: boolean;
  isConnected: boolean;
  matchID: string;
  matchData: FilteredMetadata;
  chatMessages: ChatMessage[];
  moves: Dispatchers;
  events: Dispatchers;
  sendChatMessage(payload: unknown): void;
  undo(): void;
  redo(): void;
  reset(): void;
}

/** Draws the board, or without `props` removes it. */
export type ShowBoard = (
  props: StockProps | undefined,
  onFailure: (message: string) => void,
) => void;

/** The event on a frame's box that says that its board has first been drawn, or has failed. */
export const DRAWN = 'tavolo:drawn';

/** The page of a frame with a board in it, rendered without a browser. */
export interface Still {
  html: string;
  css: string;
}

export interface BoardWindow extends Window {
  /** Loads the board. It is there once the frame's script has run. */
  openBoard?(): Promise<ShowBoard>;
}
