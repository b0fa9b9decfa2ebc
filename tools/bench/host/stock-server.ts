// The stock server as a process of its own. Given a folder, it keeps its matches there.
import type { Game } from 'boardgame.io';
import { FlatFile } from 'boardgame.io/server';
import { Ringo } from '../../../games';
import { startStock } from '../../rig/stock';

const [dir] = process.argv.slice(2);
const { url } = await startStock([Ringo as Game], dir ? new FlatFile({ dir }) : undefined);
console.log(url);
