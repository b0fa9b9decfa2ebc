// The process that runs the author's game. It does one job at a time for `Sandbox`.

import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { Game } from 'boardgame.io';
import type { ExportedStep } from '../../../protocol/export';
import { readAbout } from '../../author/about';
import { pickGame } from '../../author/pick-game';
import { answerCalls } from '../../child';
import type { Finding, GameFacts, GameSource, MatchJob, PlayedMatch, Start } from '../jobs';
import { installAmbient, setAmbient } from './ambient';
import { thrown } from './issues';
import { Knowledge } from './knowledge';
import { LeakWatch } from './leaks';
import { Match, type Session } from './match';
import { replay } from './replay';
import { Rules, type GameBundle } from './rules';

/** Ends this process once the command is gone. On a thread, since the game may be in a loop. */
const ORPHAN_WATCH = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 1000);`;

let session: Session;
/** The last throw from a timer or a promise that the game left behind. */
let lateThrow: Finding | undefined;

function factsOf({ game, bundle, isGuessed }: Rules): GameFacts {
  const { minPlayers, maxPlayers, seed, setup, moves = {}, phases = {} } = game.written;
  const allMoves = [moves, ...Object.values(phases).map((phase) => phase.moves ?? {})];
  const functions = allMoves.flatMap(Object.values).map((move) => String(move?.move ?? move));
  return {
    name: game.name,
    version: bundle.version,
    minPlayers,
    maxPlayers,
    seed,
    moveNames: game.rules.moveNames,
    isGuessed,
    setupData: readAbout(bundle.exported).setupData,
    takesSetupData: (setup?.length ?? 0) > 1,
    hasOldMoves: functions.some((source) => /^[^(]*\(G\d*, _?ctx/.test(source)),
  };
}

const jobs = {
  /** `text` is that of the author's files, in which the guesser finds strings to try. */
  async load(url: string, source: GameSource, text: string): Promise<GameFacts> {
    async function loadCopy(copy: string, seed?: Game['seed']): Promise<Rules> {
      setAmbient(copy);
      const bundle: GameBundle = await import(`${url}?${copy}`);
      const { game } = pickGame(bundle.exported, source.file, source.wanted);
      return new Rules({ ...game, seed: seed ?? game.seed }, bundle, source);
    }
    const main = await loadCopy('main');
    const facts = factsOf(main);
    session = {
      main,
      // A match keeps its seed, so one that the file draws as it loads is no fault.
      setups: await loadCopy('setups', facts.seed),
      plays: await loadCopy('plays', facts.seed),
      knowledge: main.isGuessed ? new Knowledge(main, text) : undefined,
      leaks: new LeakWatch(),
    };
    return facts;
  },

  play(job: MatchJob): PlayedMatch {
    const played = new Match(session, job).play();
    return lateThrow ? { ...played, findings: [...played.findings, lateThrow] } : played;
  },

  study: (steps: ExportedStep[]) => session.knowledge!.study(steps),
  replay: (start: Start, steps: ExportedStep[]) => replay(session.main, start, steps),
};

export type Jobs = typeof jobs;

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
answerCalls(jobs);
