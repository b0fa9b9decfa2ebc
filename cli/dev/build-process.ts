// The process that `Builder` starts.

import { answerCalls } from '../child';
import type { SiteArguments } from '../site/config';
import { readSite, type Site } from '../site/read';
import { buildSources } from './build';

let site: Site;

const calls = {
  load: async (given: SiteArguments) => void (site = await readSite(given)),
  build: (parent: string) => buildSources(site, parent),
};

export type BuildCalls = typeof calls;

process.on('disconnect', () => process.exit());
answerCalls(calls);
