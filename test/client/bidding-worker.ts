import { createHost } from '../../worker/host';
import { Bidding, OpenBidding } from './bidding';

const host = createHost({ games: [Bidding, OpenBidding] });

export const { Match, Directory } = host;
export default { fetch: host.fetch };
