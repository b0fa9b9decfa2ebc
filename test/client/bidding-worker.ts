import { createHost } from '../../worker/host';
import { Bidding, OpenBidding, PrivateBidding } from './bidding';

const host = createHost({ games: [Bidding, OpenBidding, PrivateBidding] });

export const { Match, Directory } = host;
export default { fetch: host.fetch };
