// What a rude visitor does over and over.

import { Carrom, Ringo } from '../../../games';
import { makeMove, RefusalError, type Visitor, type VisitorSocket } from '../../harness/visitor';

/** One round of a loop. Throws `RefusalError` if the host refuses it. */
export type Attempt = () => Promise<unknown>;

export interface Loop {
  name: string;
  /** For a loop of legal moves, which need not be refused: how often it runs. */
  legalRuns?: number;
  /** Sets up a match to misuse. It is called again when that match has no allowance left. */
  start(visitor: Visitor): Promise<Attempt>;
}

/** It just fits in a message. The host must never store it. */
export const PADDING = 'x'.repeat(16_000);

const LINES_PER_SOCKET = 60;

const SOCKETS = 200;
const FRAMES_PER_TURN = 20;

const lobbyPath = (matchID: string, route: string): string =>
  `/games/${Ringo.name}/${matchID}/${route}`;

export const LOOPS: Loop[] = [
  {
    name: 'Join and leave',
    async start(visitor) {
      const { matchID } = await visitor.create(Ringo);
      let guest: object | undefined;
      return async () => {
        guest ??= await visitor.join(Ringo, matchID);
        await visitor.request(lobbyPath(matchID, 'leave'), guest);
        guest = undefined;
      };
    },
  },
  {
    name: 'Connect and close',
    async start(visitor) {
      const seat = await visitor.create(Ringo);
      return async () => (await visitor.connect(Ringo, seat)).close();
    },
  },
  {
    name: 'Rename',
    async start(visitor) {
      const seat = await visitor.create(Ringo);
      let count = 0;
      return () =>
        visitor.request(lobbyPath(seat.matchID, 'update'), { ...seat, newName: `A${count++}` });
    },
  },
  {
    name: `Chat, a new socket every ${LINES_PER_SOCKET} lines`,
    async start(visitor) {
      const seat = await visitor.create(Ringo);
      let socket = await visitor.connect(Ringo, seat);
      let lines = 0;
      return async () => {
        if (lines === LINES_PER_SOCKET) {
          await socket.close();
          socket = await visitor.connect(Ringo, seat);
          lines = 0;
        }
        lines++;
        await socket.chat('Hello');
      };
    },
  },
  {
    name: 'List matches',
    start: async (visitor) => () => visitor.request(`/games/${Ringo.name}`),
  },
  {
    name: 'Open tables and hold them',
    start: async (visitor) => async () => visitor.connect(Ringo, await visitor.create(Ringo)),
  },
  {
    name: 'Link a seat to new browsers',
    async start(visitor) {
      const seat = await visitor.create(Ringo);
      const path = `/api/device/seats/${seat.matchID}`;
      return async () => visitor.request(path, seat, (await visitor.request(path, seat)).cookie);
    },
  },
  {
    name: 'Seat `data` of 16 kB',
    async start(visitor) {
      const seat = await visitor.create(Ringo);
      return () => visitor.request(lobbyPath(seat.matchID, 'update'), { ...seat, data: PADDING });
    },
  },
  {
    name: 'Watch, and never read',
    async start(visitor) {
      const { matchID } = await visitor.create(Ringo);
      return async () => (await visitor.connect(Ringo, { matchID })).stopReading();
    },
  },
  {
    name: `\`time\` frames on ${SOCKETS} sockets, ${FRAMES_PER_TURN} a run`,
    async start(visitor) {
      const { matchID } = await visitor.create(Ringo);
      const sockets: VisitorSocket[] = [];
      return async () => {
        while (sockets.length < SOCKETS) sockets.push(await visitor.connect(Ringo, { matchID }));
        // One that is refused has been closed, and is replaced at the next run.
        const socket = sockets.shift()!;
        await socket.askTime(FRAMES_PER_TURN);
        sockets.push(socket);
      };
    },
  },
  {
    name: 'Strokes with 16 kB more',
    legalRuns: 60,
    async start(visitor) {
      const maker = await visitor.create(Carrom);
      const seats = [maker, await visitor.join(Carrom, maker.matchID)];
      const sockets = await Promise.all(seats.map((seat) => visitor.connect(Carrom, seat)));
      return async () => {
        if (sockets[0].state?.ctx.gameover) throw new RefusalError('match-over');
        await makeMove(Carrom, sockets, PADDING);
      };
    },
  },
];
