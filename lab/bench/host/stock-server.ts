// The stock server as a process of its own. Given a folder, it keeps its matches there.
import { createRequire } from 'node:module';
import type { Game } from 'boardgame.io';
import { FlatFile } from 'boardgame.io/server';
import { Ringo } from '../../../games';
import { startStock } from '../../harness/stock';

const [dir] = process.argv.slice(2);
const { url } = await startStock([Ringo as Game], dir ? new FlatFile({ dir }) : undefined);
// Every two minutes node-persist reads all its files, and crashes on one that is being written.
if (dir) createRequire(import.meta.url)('node-persist').stopExpiredKeysInterval();
console.log(url);
