// The process that `Builder` starts.

import type { SiteArguments } from '../site/config';
import { readSite } from '../site/read';
import { UsageError } from '../usage';
import { buildSources, type Build } from './build';

/** `loaded` comes first, once the author's code has run. */
export type BuildReply = { loaded: true } | { build: Build } | { problem: string };

const reply = (message: BuildReply): boolean => process.send!(message);

process.on('disconnect', () => process.exit());
process.on('message', async ({ given, parent }: { given: SiteArguments; parent: string }) => {
  try {
    const site = await readSite(given);
    reply({ loaded: true });
    reply({ build: await buildSources(site, parent) });
  } catch (error) {
    reply({ problem: error instanceof UsageError ? error.message : String(error) });
  }
});
