import { createHost } from '../../worker/host';
import { GAMES } from './games';

const host = createHost({ games: GAMES, permissive: true });

export const { Match, Directory } = host;
export default { fetch: host.fetch };
