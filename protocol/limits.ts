/** What the host accepts unless it is told otherwise. */
export const DEFAULT_LIMITS = {
  /** Bytes in a request's body or a socket's message. */
  messageBytes: 16_384,
  /** Levels of arrays and objects in one. */
  nesting: 32,
  /** Characters in a player's name. */
  nameLength: 40,
  /** Characters in a chat line, or in the JSON of a payload that is not a string. */
  chatLength: 500,
  /** Of one seat, in a minute and in the whole match. */
  chatLinesPerMinute: 60,
  chatLinesPerSeat: 2000,
  /** A seat's renames, offers and the like, in a minute and in the whole match. */
  changesPerMinute: 60,
  changesPerSeat: 1000,
  /** Sockets that a seat opens. */
  connectsPerMinute: 60,
  /** How often the host notes that a seat went away. Beyond that, it is always listed as away. */
  visitsPerSeat: 2000,
  /** Joins beyond one a seat: from one address in an hour, and from all in the whole match. */
  rejoinsPerHour: 30,
  rejoinsPerMatch: 200,
  /** Bytes in the JSON of a seat's `data`. */
  seatDataBytes: 2048,
  /** Chat lines kept for those who connect later. */
  chatHistory: 50,
  messagesPerSecond: 20,
  messageBurst: 100,
  /** A socket's `intent` frames, which are counted apart from its other messages. */
  intentsPerSecond: 4,
  intentBurst: 20,
  spectators: 200,
  /** A further socket replaces the seat's oldest. */
  socketsPerSeat: 8,
  /** Bytes sent and not known to be read: by all spectators, a seat, and a socket after its sync. */
  unreadSpectatorBytes: 32_000_000,
  unreadSeatBytes: 12_000_000,
  unreadSocketBytes: 1_000_000,
  seats: 64,
  movesPerMatch: 5000,
  /** Bytes in the JSON of one state and the log entries that led to it. */
  stepBytes: 500_000,
  /** Bytes in the JSON of a match's log, which a sync carries. Moves taken back still count. */
  logBytes: 4_000_000,
  /** Bytes of all a match's steps, as they are stored before compression: mostly as deltas. */
  matchBytes: 100_000_000,
  /** Matches made from one address. */
  matchesPerMinute: 120,
  matchesPerHour: 600,
  /** Requests and sockets from one address. */
  requestsPerMinute: 1500,
  /**
   * Its POSTs and sockets, which can write. As many again of its chat lines and changes, and of
   * its requests for records and for listings by time.
   */
  writesPerHour: 5000,
  /** Its messages on all sockets, apart from hellos, plays and chat lines that are accepted. */
  messagesPerMinute: 1200,
  /** Its intents and receipts, which a busy room sends far more of. */
  intentsPerMinute: 4800,
  /** Its `SocketIO` clients that poll at once, as each does before it upgrades. */
  pollingPerAddress: 100,
  openTablesPerAddress: 30,
  /** Matches in one listing. */
  listedMatches: 100,
  listingBytes: 1_000_000,
  /** How long a match that never started is kept. */
  unstartedDays: 7,
  /** How long any other match is kept after its last activity. */
  idleDays: 90,
  /** How long a bot waits before it moves, once the last move has played out. */
  botPauseMs: 500,
  /** How long the host waits for a bot's move, before it counts the bot as failed. */
  botThinkMs: 10_000,
  /** The most lag that is taken off a move's time, and so the most that a lying client gains. */
  lagCreditMs: 1000,
};

export type Limits = typeof DEFAULT_LIMITS;

/** Characters as the limits count them: an emoji outside the basic plane is one, not two. */
export function lengthOf(text: string): number {
  return Array.from(text).length;
}
