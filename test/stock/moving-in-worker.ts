// Two strict hosts in one Worker: the one with `uuid` answers requests for `?own`.

import { createHost, Origins, type HostOptions } from '../../worker/host';
import { GAMES } from './games';

/** What `uuid` gives next, before random ids. A create body's `ids` sets it. */
let ids: string[] = [];

const options: HostOptions = {
  games: GAMES,
  origins: [
    Origins.LOCALHOST,
    (origin, callback) => callback(null, origin === 'https://asked.example'),
    async (origin) => origin === 'https://awaited.example',
  ],
  hooks: {
    onCreate: ({ body }) => void (ids = (body.ids as string[]) ?? []),
    onJoin: ({ players, playerName }) =>
      players.some(({ name }) => name === playerName) ? { refuse: 'That name is taken' } : true,
    onGameOver: ({ matchID }) => console.log(`ended ${matchID}`),
  },
};

const plain = createHost(options);
const withUuid = createHost({ ...options, uuid: () => ids.shift() ?? crypto.randomUUID() });

export const { Match, Directory } = withUuid;
export default {
  fetch: (request, env) => (request.url.endsWith('?own') ? withUuid : plain).fetch(request, env),
} satisfies Pick<typeof plain, 'fetch'>;
