// The options of `tavolo dev`.
import JSON5 from 'json5';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { MatchSetup } from '../../protocol/workbench';
import { parsePort, withBareHost } from '../serve/options';
import { SITE_FLAGS, type SiteArguments } from '../site/config';
import { onlyFile, parseFlags, parseWholeNumber, UsageError, valueFlags } from '../usage';

const HELP = `Usage: tavolo dev [file] [options]

Opens a workbench for the game that <file> exports, or for a game of tavolo.config.ts.
It replays the match whenever you save.

  --board <file>        A React or Preact board (default: a generic one)
  --styles <file>       A style sheet for it; may be repeated (default: those of the project's app)
  --wrapper <file>      A component that puts providers round it
  --public <folder>     Files that the board asks for by address, such as pictures
  --game <name>         Which game, of several (default: the config's first)
  --open <file>         Start with an exported match, or a report of tavolo check
  --players <number>    Of the first match (default: 2, or the nearest that the game takes)
  --setup <json>        Its setupData (default: that of the file's about)
  --seed <text>         Its seed (default: the game's own, or a random one)
  --port <number>       The workbench's port; 0 picks a free one (default: PORT, or 8788)
  --host [address]      Let devices on your network take a seat, on a second port.
                        The workbench itself is only ever open to this machine
  --guest-port <number> That second port (default: a free one)`;

export interface DevOptions {
  sources: SiteArguments;
  open?: string;
  setup: Partial<MatchSetup>;
  port: number;
  /** Given if guests are to be admitted from the start. */
  host?: string;
  guestPort: number;
}

function parseSetupData(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    throw new UsageError(`--setup is not JSON. ${(error as Error).message}`);
  }
}

const FLAGS = {
  ...SITE_FLAGS,
  ...valueFlags('open', 'players', 'setup', 'seed', 'port', 'host', 'guest-port'),
};

export function parseDevOptions(args: string[], env: NodeJS.ProcessEnv): DevOptions {
  const { flags, operands } = parseFlags(withBareHost(args), HELP, FLAGS, 'allowed');
  const { board, styles, wrapper, game, open, players, setup: setupData, seed, host } = flags;
  if (open !== undefined && (players ?? setupData ?? seed) !== undefined) {
    throw new UsageError('A match given with --open has its own players, setupData and seed.');
  }
  return {
    sources: { file: onlyFile(operands), board, styles, wrapper, game, public: flags.public },
    open,
    setup: {
      numPlayers:
        players === undefined
          ? undefined
          : parseWholeNumber('--players', players, 1, DEFAULT_LIMITS.seats),
      setupData: setupData === undefined ? undefined : parseSetupData(setupData),
      seed,
    },
    port: parsePort(flags.port, env.PORT || '8788'),
    host,
    guestPort: parseWholeNumber('--guest-port', flags['guest-port'] ?? '0', 0, 65_535),
  };
}
