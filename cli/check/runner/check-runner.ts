// The process that runs the author's game. It does one job at a time for `Sandbox`.

import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { Game } from 'boardgame.io';
import type { InitializeGame } from 'boardgame.io/internal';
import { RUNGS } from '../../../games/strategy';
import type { hostGame } from '../../../worker/host/hosted-game';
import { readAbout } from '../../author/about';
import { pickGame } from '../../author/pick-game';
import { UsageError } from '../../usage';
import type { Finding, GameFacts, JobName, Jobs, Reply } from '../jobs';
import { installAmbient, setAmbient } from './ambient';
import { thrown } from './issues';
import { Knowledge } from './guesser';
import { LeakWatch } from './leaks';
import { Match, type Copies } from './match';
import { replay } from './replay';
import { Rules } from './rules';

/** The author's file, bundled with the host's code so that both use one boardgame.io. */
interface GameBundle {
  exported: object;
  /** The exports of `--moves`. */
  listing?: Record<string, unknown>;
  version: string;
  hostGame: typeof hostGame;
  InitializeGame: typeof InitializeGame;
}

/** Ends this process once the command is gone. On a thread, since the game may be in a loop. */
const ORPHAN_WATCH = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 1000);`;

let copies: Copies;
/** Only of a game whose moves are guessed. */
let knowledge: Knowledge | undefined;
const leaks = new LeakWatch();
/** The last throw from a timer or a promise that the game left behind. */
let lateThrow: Finding | undefined;

type Enumerate = NonNullable<Game['ai']>['enumerate'];

function enumerateIn(listing: Record<string, unknown>, file?: string): Enumerate {
  const found = [listing.enumerate, listing.default, Object(listing.default).enumerate].find(
    (each) => typeof each === 'function',
  );
  if (found) return found as Enumerate;
  throw new UsageError(
    `${file} lists no moves. Write: export default (G, ctx, playerID) => [{ move, args }].`,
  );
}

function rulesOf(
  bundled: GameBundle,
  game: Game & { name: string },
  enumerate?: Enumerate,
  hasOwnBot = false,
): Rules {
  // The host checks `table` against the bots' levels. No bot plays here.
  const bots = !hasOwnBot || { levels: { [game.name]: RUNGS }, create: () => undefined as never };
  try {
    return new Rules(bundled.hostGame(game, { bots }), { ...bundled, enumerate });
  } catch (error) {
    throw new UsageError(`No host would start with this game. ${(error as Error).message}`);
  }
}

function factsOf(
  game: Game & { name: string },
  { game: hosted }: Rules,
  version: string,
): Omit<GameFacts, 'isGuessed'> {
  const { name, minPlayers, maxPlayers, seed, moves = {}, phases = {} } = game;
  const allMoves = [moves, ...Object.values(phases).map((phase) => phase.moves ?? {})];
  const functions = allMoves.flatMap(Object.values).map((move) => String(move?.move ?? move));
  return {
    name,
    version,
    minPlayers,
    maxPlayers,
    seed,
    moveNames: hosted.rules.moveNames,
    takesSetupData: (game.setup?.length ?? 0) > 1,
    hasOldMoves: functions.some((source) => /^[^(]*\(G\d*, _?ctx/.test(source)),
  };
}

const jobs: Jobs = {
  async load({ url, file, wanted, hasOwnBot, movesFile }) {
    async function loadCopy(copy: keyof Copies, seed?: Game['seed']) {
      setAmbient({ random: copy, clock: copy });
      const bundled: GameBundle = await import(`${url}?${copy}`);
      const { game } = pickGame(bundled.exported, file, wanted);
      const enumerate = bundled.listing
        ? enumerateIn(bundled.listing, movesFile)
        : game.ai?.enumerate;
      // A match keeps its seed, so one that the file draws as it loads is no fault.
      const rules = rulesOf(bundled, { ...game, seed: seed ?? game.seed }, enumerate, hasOwnBot);
      const { setupData } = readAbout(bundled.exported);
      return {
        rules,
        facts: { ...factsOf(game, rules, bundled.version), setupData, isGuessed: !enumerate },
      };
    }
    const { rules: main, facts } = await loadCopy('main');
    const { rules: setups } = await loadCopy('setups', facts.seed);
    const { rules: plays } = await loadCopy('plays', facts.seed);
    copies = { main, setups, plays };
    knowledge = facts.isGuessed ? new Knowledge(main) : undefined;
    return facts;
  },

  study({ source, steps = [] }) {
    knowledge!.study(steps, source);
    return null;
  },

  play(job) {
    const played = new Match({ copies, knowledge, leaks }, job).play();
    return lateThrow ? { ...played, findings: [...played.findings, lateThrow] } : played;
  },

  leaks: () => leaks.warnings(),
  replay: (job) => replay(copies.main, job),
};

async function answer(name: JobName, job: never): Promise<Reply<unknown>> {
  try {
    return { result: await jobs[name](job) };
  } catch (error) {
    if (error instanceof UsageError) return { error: { message: error.message, isUsage: true } };
    const stack = error instanceof Error ? error.stack : undefined;
    return { error: { message: String(error), stack, isUsage: false } };
  }
}

new Worker(ORPHAN_WATCH, { eval: true, execArgv: [] }).unref();
// Deep enough to reach the author's line from inside a library.
Error.stackTraceLimit = 30;
// A game's own printing would bury the report.
globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));
installAmbient();

process.on('uncaughtException', (error) => {
  const issue = thrown('warning', 'A timer or a promise that outlives its move', error);
  lateThrow = { ...issue, id: 'late', plays: [], failed: false };
});
process.on('message', ({ name, job }: { name: JobName; job: never }) => {
  void answer(name, job).then((reply) => process.send!(reply));
});
