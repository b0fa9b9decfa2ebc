// The Worker of every site: a host for its games, behind its pages.

import { createSite } from './site';
import { SITE_OPTIONS } from './site-options';

const site = createSite(SITE_OPTIONS);

export const { Match, Directory, Device, Club, Transfers } = site;
export default { fetch: site.fetch };
