// The options of `tavolo serve`. A flag overrides the environment, which overrides the default.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SITE_MARKER } from '../dist';
import { parseFlags, parseWholeNumber, UsageError, valueFlags } from '../usage';

export const LOOPBACK = '127.0.0.1';
export const ALL_INTERFACES = '0.0.0.0';

export const SERVE_OPTIONS_HELP = `  --port <number>    The port; 0 picks a free one (default: PORT, or 8787)
  --host [address]   Open the site to the local network (default: ${LOOPBACK} only)
  --data <folder>    Where matches are kept (default: TAVOLO_DATA, or .tavolo)
  --trust-proxy <header>
                     The header in which your reverse proxy names each visitor, such as
                     X-Forwarded-For (default: TAVOLO_TRUST_PROXY, or none is believed)
  --var NAME=value   Set TAVOLO_LIMITS, TAVOLO_ORIGINS, TAVOLO_PUSH_SERVICES,
                     TAVOLO_TRANSFERS_PER_DAY, TAVOLO_OWNER_SECRET or API_SECRET
                     (default: the environment's)`;

const SERVE_HELP = `Usage: tavolo serve [folder] [options]

Serves Ringo and Carrom, or a folder that tavolo build wrote: the one named, or else the
current one. Such a folder keeps its matches in its own .tavolo.

${SERVE_OPTIONS_HELP}`;

const FLAGS = {
  ...valueFlags('port', 'host', 'data', 'trust-proxy'),
  var: { type: 'string', multiple: true },
} as const;

/** The variables that the Worker is given from the environment. */
const HOST_VARS = [
  'TAVOLO_LIMITS',
  'TAVOLO_ORIGINS',
  'TAVOLO_PUSH_SERVICES',
  'TAVOLO_TRANSFERS_PER_DAY',
  'TAVOLO_OWNER_SECRET',
  'API_SECRET',
];

export interface ServeOptions {
  /** A folder that `tavolo build` wrote. Absent for Tavolo's own site. */
  site?: string;
  port: number;
  /** The address to listen on. */
  address: string;
  data: string;
  /** The header in which a reverse proxy gives the visitor's address. */
  trustProxy?: string;
  vars: Record<string, string>;
}

export function parseServeOptions(args: string[], env: NodeJS.ProcessEnv): ServeOptions {
  const { flags, operands } = parseFlags(withBareHost(args), SERVE_HELP, FLAGS, 'allowed');
  const site = findSite(operands);
  return {
    site,
    port: parsePort(flags.port, env.PORT || '8787'),
    address: flags.host || LOOPBACK,
    data: resolve(flags.data || env.TAVOLO_DATA || join(site ?? '.', '.tavolo')),
    trustProxy: parseHeaderName(flags['trust-proxy'] || env.TAVOLO_TRUST_PROXY),
    vars: Object.fromEntries([...readHostVars(env), ...(flags.var ?? []).map(parseVar)]),
  };
}

export function parsePort(flag: string | undefined, otherwise: string): number {
  return parseWholeNumber(flag === undefined ? 'PORT' : '--port', flag ?? otherwise, 0, 65_535);
}

/** `parseArgs` has no option whose value is optional, so a bare `--host` is given one here. */
export function withBareHost(args: string[]): string[] {
  return args.map((arg, index) =>
    arg === '--host' && (args[index + 1] ?? '-').startsWith('-') ? `--host=${ALL_INTERFACES}` : arg,
  );
}

function findSite([folder, ...others]: string[]): string | undefined {
  if (others.length > 0)
    throw new UsageError(`serve takes one folder, and not also "${others[0]}".`);
  const site = resolve(folder ?? '.');
  if (existsSync(join(site, SITE_MARKER))) return site;
  if (folder === undefined) return undefined;
  throw new UsageError(`"${folder}" is not a site that tavolo build wrote. See --help.`);
}

function parseHeaderName(text: string | undefined): string | undefined {
  if (!text || /^[a-z]+(-[a-z]+)+$/i.test(text)) return text || undefined;
  throw new UsageError(`--trust-proxy takes a header, such as X-Forwarded-For, not "${text}".`);
}

function readHostVars(env: NodeJS.ProcessEnv): [string, string][] {
  return HOST_VARS.flatMap((name) => (env[name] ? [[name, env[name]]] : []));
}

function parseVar(text: string): [string, string] {
  const match = /^(\w+)=(.*)$/s.exec(text);
  if (!match) throw new UsageError(`--var takes NAME=value, not "${text}".`);
  return [match[1], match[2]];
}
