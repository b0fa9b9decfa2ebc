import type { PlayerID } from 'boardgame.io';
import type { DebugOptions } from '../debug/client';
import type { Move } from '../../games/traits';
import type { MatchRecord } from '../../protocol/record';
import type { GameCard, GameView } from '../games/contract';
import type { Timeline } from './cursor';

export interface Player {
  /** As shown: a bot's name says that it is one. */
  name: string;
  bot: boolean;
  /** Absent where presence means nothing: in a local game, for a bot or a free seat. */
  connected?: boolean;
}

/** What the table needs of a match, online or local. Reading a getter subscribes to it. */
export interface Match {
  readonly card: GameCard;
  readonly view: GameView;
  readonly timeline: Timeline;
  readonly players: Player[];
  /** The seats that are played from this screen. */
  readonly mine: PlayerID[];
  /** Whether a move would be taken now, if it were this screen's turn. */
  readonly ready: boolean;
  move(move: Move): void;
  record(): MatchRecord;
  /** Mounts boardgame.io's debug panel, and returns how to remove it. */
  debug(options: DebugOptions): () => void;
}
