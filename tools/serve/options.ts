// The options of `tavolo serve`. A flag overrides the environment, which overrides the default.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError, parseWholeNumber } from '../usage';

export const LOOPBACK = '127.0.0.1';
export const ALL_INTERFACES = '0.0.0.0';

export const SERVE_OPTIONS_HELP = `  --port <number>    The port; 0 picks a free one (default: PORT, or 8787)
  --host [address]   Open the site to the local network (default: ${LOOPBACK} only)
  --data <folder>    Where matches are kept (default: TAVOLO_DATA, or .tavolo)
  --var NAME=value   Set TAVOLO_LIMITS, TAVOLO_ORIGINS or TAVOLO_PUSH_SERVICES
                     (default: the environment's)`;

export interface ServeOptions {
  help: boolean;
  port: number;
  host: string;
  data: string;
  vars: Record<string, string>;
}

export function parseServeOptions(args: string[], env: NodeJS.ProcessEnv): ServeOptions {
  const { values } = parseArgs({
    // `parseArgs` has no option whose value is optional, so a bare `--host` is given one here.
    args: args.map((arg, index) =>
      arg === '--host' && (args[index + 1] ?? '-').startsWith('-')
        ? `--host=${ALL_INTERFACES}`
        : arg,
    ),
    options: {
      port: { type: 'string' },
      host: { type: 'string' },
      data: { type: 'string' },
      var: { type: 'string', multiple: true, default: [] },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const portSource = values.port === undefined ? 'PORT' : '--port';
  return {
    help: values.help,
    port: parseWholeNumber(portSource, values.port ?? (env.PORT || '8787'), 0, 65_535),
    host: values.host || LOOPBACK,
    data: resolve(values.data || env.TAVOLO_DATA || '.tavolo'),
    vars: Object.fromEntries([...readHostVars(env), ...values.var.map(parseVar)]),
  };
}

function readHostVars(env: NodeJS.ProcessEnv): [string, string][] {
  return ['TAVOLO_LIMITS', 'TAVOLO_ORIGINS', 'TAVOLO_PUSH_SERVICES'].flatMap((name) =>
    env[name] ? [[name, env[name]]] : [],
  );
}

function parseVar(text: string): [string, string] {
  const match = /^(\w+)=(.*)$/s.exec(text);
  if (!match) throw new UsageError(`--var takes NAME=value, not "${text}".`);
  return [match[1], match[2]];
}
