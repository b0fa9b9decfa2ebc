// The Worker of `tavolo dev`: the site's own, with the inspector as one more extension. No built
// site has this folder.

import type { Extension } from '../host';
import { extensionUrl, roomOf } from '../host/match/runtime/extensions';
import { createSite, type SiteEnv } from '../site';
import { SITE_OPTIONS } from '../site-options';
import { Inspector } from './inspector';

interface DevEnv extends SiteEnv {
  /** Known only to the command that started this Worker. */
  WORKBENCH_TOKEN: string;
}

/** A socket at /inspect/<match id>, which sees that match's secrets. */
const inspector: Extension<DevEnv> = {
  name: 'inspector',
  routes: {
    '/inspect'(request, { MATCHES, WORKBENCH_TOKEN }) {
      const isOwn = request.headers.get('Authorization') === `Bearer ${WORKBENCH_TOKEN}`;
      if (!WORKBENCH_TOKEN || !isOwn) return new Response(null, { status: 404 });
      const matchID = new URL(request.url).pathname.slice('/inspect/'.length);
      return MATCHES.getByName(matchID).fetch(extensionUrl('inspector'), request);
    },
  },
  attach: (match) => ({
    fetch() {
      const [client, server] = Object.values(new WebSocketPair());
      new Inspector(roomOf(match), server);
      return new Response(null, { status: 101, webSocket: client });
    },
  }),
};

const site = createSite({ ...SITE_OPTIONS, extensions: [inspector] });

export const { Match, Directory, Device, Club, Transfers, Renderer } = site;
export default { fetch: site.fetch };
