// The two Durable Objects that `npm run bench -- host` sets beside the host. Each stores a move in one
// row and passes it on to every socket, and checks nothing.

import type { ActionShape, Game, State } from 'boardgame.io';
import { CreateGameReducer, InitializeGame, ProcessGameConfig } from 'boardgame.io/internal';
import { DurableObject } from 'cloudflare:workers';
import { Ringo } from '../../../games';

const game = ProcessGameConfig(Ringo as Game);
const reduce = CreateGameReducer({ game });

/** The least that a durable move can cost. */
export class Bare extends DurableObject {
  override fetch(): Response {
    this.ctx.storage.sql.exec('CREATE TABLE IF NOT EXISTS moves (move TEXT)');
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  override webSocketMessage(_sender: WebSocket, message: string): void {
    this.ctx.storage.sql.exec('INSERT INTO moves VALUES (?)', message);
    for (const socket of this.ctx.getWebSockets()) socket.send(message);
  }

  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }
}

/** The least that a move of boardgame.io can cost. Whatever the host takes beyond this is its own. */
export class Reducer extends Bare {
  #state: State = InitializeGame({ game, numPlayers: 2 });

  override webSocketMessage(sender: WebSocket, message: string): void {
    const { seat, name, args } = JSON.parse(message);
    const action = { type: 'MAKE_MOVE', payload: { type: name, args, playerID: `${seat}` } };
    const { transients, ...state } = reduce(this.#state, action as ActionShape.Any);
    if (transients?.error) throw new Error(`The game refuses ${message}`);
    this.#state = state;
    super.webSocketMessage(sender, message);
  }
}

export default {
  fetch: (request, env) => env.PEERS.getByName(request.url).fetch(request),
} satisfies ExportedHandler<{ PEERS: DurableObjectNamespace }>;
