// The Worker of every site: a host for its games, behind its pages.

import { createSite } from './site';
import { SITE_OPTIONS } from './site-options';

const site = createSite({
  ...SITE_OPTIONS,
  // On demand, so that a match's object starts without the code of the pages.
  renderPage: async (request) => (await import('virtual:tavolo-prerenderer')).renderPage(request),
});

export const { Match, Directory, Device, Club, Transfers, Renderer } = site;
export default { fetch: site.fetch };
