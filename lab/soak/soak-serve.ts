// `tavolo serve` as the soak's child process. It loads its code and then waits for its arguments, so
// that the next server can load while the last one runs. It sends back the id of each workerd.

import { once } from 'node:events';
import { serve } from '../../cli/serve';
import { onWorkerd } from '../../cli/serve/orphans';

onWorkerd(({ pid }) => process.send!(pid!));
process.once('disconnect', () => process.exit(1));

const [args] = await once(process, 'message');
await serve(args);
