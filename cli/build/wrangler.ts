// The wrangler.json of a built site, made from the package's wrangler.toml.

import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { PUBLIC_FOLDER, WORKER_FILE } from '../dist';
import { readWranglerToml } from '../serve/workerd';

/** The id in Cloudflare's example, which other Workers of an account are likely to have too. */
const EXAMPLE_NAMESPACE = '1001';

const bindingsSchema = v.optional(v.array(v.looseObject({ name: v.string() })));

export const editedConfigSchema = v.looseObject({
  name: v.optional(v.string()),
  durable_objects: v.optional(v.looseObject({ bindings: bindingsSchema })),
  ratelimits: bindingsSchema,
});
type EditedConfig = v.InferOutput<typeof editedConfigSchema>;

/** Cloudflare's names have only small letters, digits and dashes, and fit in a host name. */
function workerName(siteName: string): string {
  const words = siteName
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return (words ?? ['game']).join('-').slice(0, 54).replace(/-$/, '');
}

/** Workers of one account that give a rate limit the same id share its counts. */
function namespaceOf(name: string): string {
  return `${1 + (createHash('sha256').update(name).digest().readUInt32BE() >>> 2)}`;
}

/**
 * `edited` is the file that the folder already has. All of it stays, such as the Worker's name, which
 * its matches are stored under, but for the fields that must agree with the code.
 */
export function wranglerConfig(siteName: string, edited: EditedConfig = {}): object {
  const site = readWranglerToml();
  const { name = workerName(siteName), durable_objects: objects } = edited;

  // An id that the author has chosen stays. Any other follows the Worker's name.
  const unchosen: unknown[] = [EXAMPLE_NAMESPACE, namespaceOf(workerName(siteName))];
  const own = site.ratelimits.map((limit) => ({ ...limit, namespace_id: namespaceOf(name) }));
  const ratelimits = edited.ratelimits?.map((limit) => {
    const follows =
      own.some((each) => each.name === limit.name) && unchosen.includes(limit.namespace_id);
    return follows ? { ...limit, namespace_id: namespaceOf(name) } : limit;
  });

  const bindings = new Map<string, object>(objects?.bindings?.map((each) => [each.name, each]));
  for (const binding of site.durable_objects.bindings) {
    bindings.set(binding.name, { ...bindings.get(binding.name), ...binding });
  }

  return {
    name,
    compatibility_date: site.compatibility_date,
    compatibility_flags: site.compatibility_flags,
    send_metrics: site.send_metrics,
    vars: site.vars,
    observability: site.observability,
    upload_source_maps: true,
    // By this the prerenderer, which is a script of its own, is uploaded too.
    rules: [{ type: 'ESModule', globs: ['*.js'] }],
    ...edited,
    main: WORKER_FILE,
    no_bundle: true,
    assets: { ...site.assets, directory: PUBLIC_FOLDER },
    durable_objects: { ...objects, bindings: [...bindings.values()] },
    migrations: site.migrations,
    ratelimits: ratelimits ?? own,
  };
}
