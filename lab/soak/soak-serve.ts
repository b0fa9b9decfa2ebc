// `tavolo serve` as the soak's child process. It loads its code and then waits for its arguments, so
// that the next server can load while the last one runs. It sends back the id of each workerd.

import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { basename } from 'node:path';
import { serve } from '../../cli/serve';

subscribe('child_process', (message) => {
  const { process: child } = message as { process: ChildProcess };
  child.once(
    'spawn',
    () => basename(child.spawnfile).startsWith('workerd') && process.send!(child.pid!),
  );
});
process.once('disconnect', () => process.exit(1));

const [args] = await once(process, 'message');
await serve(args);
