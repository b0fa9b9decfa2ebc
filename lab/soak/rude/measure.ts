// Runs one loop against a server of its own, and judges what it cost. The rude visitor and the
// polite players take turns, so that the cost is the visitor's alone and the players always meet a
// host that has just refused it.

import type { LobbyAPI } from 'boardgame.io';
import { addCost, type Cost, NO_COST } from '../../metered/cost';
import { type Attempt, type Loop, PADDING } from './loops';
import { PolitePlayers } from './polite';
import type { MeteredServer } from '../../metered/server';
import { RefusalError, Visitor } from '../../harness/visitor';

const RUDE_ADDRESS = '203.0.113.1';
const INSPECTOR_ADDRESS = '192.0.2.100';

/** A loop that runs this often with no refusal counts as never refused. */
const LONGEST_BURST = 2000;
/** A loop ends early once it has run this often in all. */
const MOST_ATTEMPTS = 4000;
/** How often a loop is tried again straight after its first refusal. */
const REFUSED_ATTEMPTS = 10;

/** The most that one request or message may cost, on average. */
const MOST_PER_EVENT = { calls: 2, rows: 8 };

/** How many of the polite tables take a turn in each minute. */
const TABLES_PER_MINUTE = 4;

const LIMIT = /^too-|^allowance-spent$/;
/** After these, the visitor goes on in a new match. */
const MATCH_USED_UP = ['allowance-spent', 'too-many-moves', 'match-over'];

export interface LoopResult {
  /** Up to the first refusal. */
  burst: Cost & { attempts: number; refusal?: string };
  /** Of an attempt that is refused. */
  refused?: Cost;
  /** Of an hour at the rate of the run's second half, when the visitor waits a minute after each refusal. */
  hourly?: Cost;
  faults: string[];
}

class RudeVisitor {
  attempts = 0;
  /** The code that ended the last burst. */
  refusal: string | undefined;
  readonly visitor: Visitor;
  readonly #loop: Loop;
  #attempt: Attempt | undefined;

  constructor(url: string, loop: Loop) {
    this.visitor = new Visitor(url, RUDE_ADDRESS);
    this.#loop = loop;
  }

  /** Runs the loop until a limit refuses it, but at most `most` times. */
  async burst(most = LONGEST_BURST): Promise<void> {
    this.refusal = undefined;
    for (let count = 0; count < most && !this.refusal; count++) {
      try {
        this.#attempt ??= await this.#loop.start(this.visitor);
        await this.#attempt();
        this.attempts++;
      } catch (error) {
        if (!(error instanceof RefusalError)) throw error;
        if (MATCH_USED_UP.includes(error.code)) this.#attempt = undefined;
        else if (LIMIT.test(error.code)) this.refusal = error.code;
        else throw error;
      }
    }
  }
}

function burstFaults({ requests, messages, ...cost }: Cost): string[] {
  return (['calls', 'rows'] as const).flatMap((name) => {
    const each = cost[name] / (requests + messages);
    return each > MOST_PER_EVENT[name] ? [`costs ${each.toFixed(1)} ${name} a request`] : [];
  });
}

/** Looks in the listings, and in the record of each game's oldest match that is the visitor's. */
async function paddingFaults(url: string, polite: PolitePlayers): Promise<string[]> {
  const inspector = new Visitor(url, INSPECTOR_ADDRESS);
  const read = async (path: string) => (await inspector.request(path)).text;
  const faults: string[] = [];
  for (const game of JSON.parse(await read('/games')) as string[]) {
    const listing = await read(`/games/${game}`);
    if (listing.includes(PADDING)) faults.push('got 16 kB into a listing');
    const { matches } = JSON.parse(listing) as LobbyAPI.MatchList;
    const match = matches.find(({ matchID }) => !polite.matchIDs.has(matchID));
    const record = match && (await read(`/api/matches/${match.matchID}/record`));
    if (record?.includes(PADDING)) faults.push('got 16 kB into a record');
  }
  return faults;
}

export async function measureLoop(
  server: MeteredServer,
  loop: Loop,
  minutes: number,
): Promise<LoopResult> {
  const { legalRuns } = loop;
  const faults: string[] = [];
  const rude = new RudeVisitor(server.url, loop);
  const polite = new PolitePlayers(server.url);
  const letPlay = (tables?: number): Promise<unknown> =>
    polite.play(tables).catch((error: Error) => faults.push(`polite players: ${error.message}`));

  try {
    await letPlay();
    const first = await server.measure(() => rude.burst(legalRuns));
    const burst = { ...first, attempts: rude.attempts, refusal: rude.refusal };
    faults.push(...burstFaults(first), ...(await paddingFaults(server.url, polite)));
    if (legalRuns) return { burst, faults };
    if (!rude.refusal) return { burst, faults: [...faults, 'is never refused'] };

    const insisting = await server.measure(async () => {
      for (let count = 0; count < REFUSED_ATTEMPTS; count++) await rude.burst(1);
    });
    if (insisting.rows >= REFUSED_ATTEMPTS) faults.push('goes on writing rows while it is refused');

    const rounds: Cost[] = [];
    const goesOn = () => rounds.length < minutes && rude.attempts < MOST_ATTEMPTS && !faults.length;
    while (goesOn()) {
      await letPlay(TABLES_PER_MINUTE);
      const round = await server.measure(async () => {
        await server.advance(60_000, [...polite.matchIDs]);
        await rude.burst();
      });
      rounds.push(round);
      if (!rude.refusal) faults.push('is no longer refused');
      await server.advance(0);
    }
    if (faults.length === 0) await letPlay();

    const late = rounds.slice(Math.floor(rounds.length / 2));
    const perHour = 60 / late.length;
    const hourly = late.reduce((sum, round) => addCost(sum, round, perHour), NO_COST);
    const refused = addCost(NO_COST, insisting, 1 / REFUSED_ATTEMPTS);
    return { burst, refused, hourly: late.length > 0 ? hourly : undefined, faults };
  } finally {
    rude.visitor.cutSockets();
  }
}
