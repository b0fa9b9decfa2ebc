import { DurableObject } from 'cloudflare:workers';

/**
 * The least that a durable move can cost: one row written, and the message sent to every socket.
 */
export class Echo extends DurableObject {
  override fetch(): Response {
    this.ctx.storage.sql.exec('CREATE TABLE IF NOT EXISTS moves (move TEXT)');
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  override webSocketMessage(_sender: WebSocket, message: string | ArrayBuffer): void {
    this.ctx.storage.sql.exec('INSERT INTO moves VALUES (?)', message);
    for (const socket of this.ctx.getWebSockets()) socket.send(message);
  }

  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }
}
