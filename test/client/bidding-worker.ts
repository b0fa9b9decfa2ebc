import { createHost } from '../../worker/host';
import { Bidding } from './bidding';

const host = createHost({ games: [Bidding] });

export const { Match, Directory } = host;
export default { fetch: host.fetch };
