import { createHost } from '../../worker/host';
import { GAMES } from './games';

const host = createHost({ games: GAMES });

export const { Match, Directory } = host;
export default { fetch: host.fetch };
