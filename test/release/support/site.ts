import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startWorkerd } from '../../../cli/serve/workerd';
import { writeDatabases, type Database } from './databases';

/** Serves the present build of the site, from a temporary data folder that holds `databases`. */
export async function startSite(databases: Database[] = [], vars = {}) {
  const data = await mkdtemp(join(tmpdir(), 'tavolo-'));
  if (databases.length > 0) await writeDatabases(data, databases);
  const workerd = await startWorkerd({ data, vars });
  return {
    url: workerd.url,
    data,
    async stop() {
      await workerd.stop();
      await rm(data, { recursive: true });
    },
  };
}
