// Every code of a refusal, with what a developer can do about it. The host's message gives the cause.

const PERMISSIVE = 'createHost({ permissive: true })';
const raise = (limit: string): string => `raise ${limit} in createHost({ limits })`;

export const REMEDIES = {
  // Any request or message
  malformed: 'Check the types of what is sent: a playerID, for one, is a string such as "0".',
  'too-large': `Send or keep less, or ${raise('messageBytes or stepBytes')}.`,
  'too-deep': `Send flatter arguments, or ${raise('nesting')}.`,
  unavailable: 'Nothing changed, so try again. The host’s log has the cause.',
  'too-many-requests': 'Wait a minute, or raise the rate in createHost({ limits }).',
  'allowance-spent': `Change the seat less often, or ${raise('changesPerSeat')}.`,
  'route-not-found': 'Check that server is the address of a Tavolo host.',
  'game-not-found': 'Add the game to createHost({ games }), with the name that it has here.',
  'match-not-found':
    'Create and join a match of this game with the Lobby API (LobbyClient), and give the client ' +
    `its matchID, playerID and credentials. Or let a client make its match by connecting, with ${PERMISSIVE}.`,
  'bad-credentials':
    'Give the client the credentials that joining this seat through the Lobby API (LobbyClient) ' +
    `returned. Or let anyone play an empty seat, with ${PERMISSIVE}.`,
  'bad-secret': 'Send the secret that the host is set up with.',
  'game-failed': 'Mend the game’s code at the line that the logged stack names.',
  unsupported: 'See Tavolo’s docs/making-games/own-host.md for what differs from the stock server.',

  // Making and joining a match
  'bad-player-count': 'Give the client a numPlayers from the game’s minPlayers to its maxPlayers.',
  'bad-setup': 'Create the match with the Lobby API, with setupData that the game accepts.',
  'bad-clock':
    'Create the match with a clock as Tavolo’s docs/reference/host.md describes it, or with none.',
  'bad-bot': 'Ask for a level that createHost({ bots }) offers, in a free seat.',
  'too-many-matches': `Wait, or ${raise('matchesPerHour')}.`,
  'too-many-tables': 'Create the match unlisted, or leave a table that is still open.',
  'name-required': 'Join with a playerName.',
  'name-too-long': `Use a shorter name, or ${raise('nameLength')}.`,
  'seat-not-found': 'Use a playerID from "0" to one less than the match’s number of players.',
  'seat-taken': 'Choose a free seat, or use this one’s credentials.',
  'match-full': 'Join another match, or watch this one with no playerID.',
  'create-refused': 'The host’s hooks.onCreate decides which matches may be made.',
  'join-refused': 'The host’s hooks.onJoin decides who may join.',

  // Holding a socket
  'outdated-protocol': 'Reload the page, and use the same version of Tavolo here as on the host.',
  'origin-not-allowed': 'Add this page’s origin to createHost({ origins }).',
  'match-expired': 'The match has been deleted, so create another.',
  'too-many-spectators': `Watch later, or ${raise('spectators')}.`,
  'match-busy': 'Try again when the match’s other clients have caught up.',
  replaced: 'The seat is open in too many places. Stop each client that is no longer used.',
  'too-many-messages': `Send less often, or ${raise('messagesPerSecond or chatLinesPerMinute')}.`,
  offline: 'Nothing is queued. Send it again when the state’s isConnected is true.',

  // Moving
  'not-seated': 'Give the client a playerID and its credentials.',
  'not-your-turn': 'Move only while the state’s isActive is true.',
  'stale-state':
    'The match had moved on, so try again. Give a move ignoreStaleStateID if it means the same whatever others have done.',
  'unknown-move': 'Check that the host has the same game, with this move in this phase or stage.',
  'invalid-move': 'The game did not accept it. Check the arguments against the host’s rules.',
  'too-many-moves': `Start a new match, or ${raise('movesPerMatch or matchBytes')}.`,
  'match-over': 'Start a new match, or ask for a rematch.',

  // At the table
  'not-started': 'Wait until every seat is taken.',
  'not-allowed':
    'Players may send the events that the game sets to true, and undo a move that gave nothing ' +
    `away or has undoable; ${PERMISSIVE} allows both by default. An action must be open at the table.`,
  'offered-lately': 'Answer the offer that stands, or offer again a few moves later.',
  'no-offer': 'Answer only while the table has an offer.',
  'chat-too-long': `Send a shorter message, or ${raise('chatLength')}.`,

  // In a site's clubs
  'club-not-found': 'Check the club’s link. A club that nobody uses is deleted.',
  'club-locked': 'Ask the organiser to unlock the club.',
  'club-full': 'Ask the organiser to make room.',
  'organiser-only': 'Send the organiser’s key.',
  'tournament-running': 'Wait for its end, or finish it.',
};
