// Finds values that a seat's view hides, but that reach the seat through the log, a plugin or the
// result. A 3 in the log may equal a hidden card by chance. So a leak is a place in the log that equals
// the same hidden place every time, in all the matches, and no place that the seat can see.

import type { LogEntry, PlayerID, State } from 'boardgame.io';
import { contentOf, parseState, type Rules, type Viewed } from './rules';
import { leavesOf } from './values';

type Leaves = [path: string, value: unknown][];

/** What all the values that came by one way have in common. */
interface Trail {
  way: string;
  viewer: PlayerID;
  /** The places that held each of them. */
  hidden: string[];
  visible: string[];
  /** The last three that differ. */
  values: string[];
  /** Roughly, how unlikely that is by chance, in bits. */
  evidence: number;
}

const ENOUGH_EVIDENCE = 10;
/** The mark of a hidden place that is known only to hold a value somewhere. */
const SOMEWHERE = ' ';

const anyIndex = (path: string): string => path.replace(/\[\d+]/g, '[]');
const contentLeaves = (json?: string): Leaves =>
  json ? [...leavesOf(contentOf(parseState(json)))] : [];

/** The leaves whose value no place of their sort held before, or not as often. */
function fresh(before: Leaves, after: Leaves): Leaves {
  const counts = new Map<string, number>();
  function count([path, value]: Leaves[number], step: number): number {
    const key = `${anyIndex(path)} ${String(value)}`;
    return counts.set(key, (counts.get(key) ?? 0) + step).get(key)!;
  }
  for (const leaf of before) count(leaf, 1);
  return after.filter((leaf) => count(leaf, -1) < 0);
}

/** The leaves of `all` that `seen` lacks, or has another value for. */
function without(all: Leaves, seen: Leaves): Leaves {
  const known = new Map(seen);
  return all.filter(([path, value]) => known.get(path) !== value);
}

/** What a step brings a seat beside `G`, by the way it comes. */
function arrivals(
  log: LogEntry[],
  seen: State,
  before: State | undefined,
  viewer: PlayerID,
): Leaves {
  const inLog = log.flatMap(({ action: { type, payload }, metadata }) => {
    const args = type === 'MAKE_MOVE' && payload.playerID !== viewer ? payload.args : undefined;
    return [...leavesOf({ args, metadata }, `the log's ${payload.type}`)];
  });
  const inPlugins = (state?: State) => [...leavesOf(state && contentOf(state).plugins, 'plugins')];
  const inResult = [...leavesOf(seen.ctx.gameover, 'ctx.gameover')];
  return [
    ...inLog,
    ...without(inPlugins(seen), inPlugins(before)),
    ...inResult.filter(([path]) => !/^ctx.gameover\.(winner|loser|draw)/.test(path)),
  ];
}

/** The places that hold `text` or a word of it. Of those that a step `added`, the index may vary. */
function placesOf(text: string, all: Leaves, added: Leaves = []): string[] {
  const words = new Set([text, ...text.split(/[^\p{L}\d_]+/u)]);
  const holds = ([, value]: Leaves[number]) => value !== '' && words.has(String(value));
  const indexed = added.filter(([path]) => path.includes(`[${text}]`));
  return [
    ...added.filter(holds).map(([path]) => anyIndex(path)),
    ...all.filter(holds).map(([path]) => path),
    ...indexed.map(([path]) => `an index of ${anyIndex(path)}`),
  ];
}

export class LeakWatch {
  readonly #trails = new Map<string, Trail>();

  /** Looks at one step as `viewer` gets it. The setup has no `before`. */
  add(rules: Rules, viewer: PlayerID, log: LogEntry[], after: Viewed, before?: Viewed): void {
    const texts = [after.views.get(viewer), before?.views.get(viewer)];
    const [view, oldView] = texts.map((json) => (json ? parseState(json) : undefined));
    if (!view) return;
    const arrived = arrivals(rules.log(after.json, log, viewer), view, oldView, viewer);
    if (arrived.length === 0) return;

    const [is, was, sees, saw] = [after.json, before?.json, ...texts].map(contentLeaves);
    const { currentPlayer, turn, phase } = view.ctx;
    const mover = log.at(0)?.action.payload.playerID;
    const inG = (leaves: Leaves) => leaves.filter(([path]) => path.startsWith('G'));
    const seen = [...inG([...saw, ...sees]), ...leavesOf({ currentPlayer, turn, phase, mover })];
    const secrets = [...without(is, sees), ...without(was, saw)];
    // A whole new deck holds every card.
    const [newSecrets, newlySeen] = [without(fresh(was, is), sees), inG(fresh(saw, sees))].map(
      (added) => (added.length <= 4 * arrived.length + 4 ? added : []),
    );

    for (const [way, value] of arrived) {
      const text = String(value);
      const isRare = typeof value === 'string' ? text.length > 1 : Math.abs(Number(value)) > 9;
      const isNews = isRare && !seen.some(([, each]) => each === value);
      const anywhere = isNews && !way.includes('.args[') ? placesOf(text, secrets) : [];
      const hidden = [
        ...placesOf(text, secrets, newSecrets),
        ...anywhere.map((path) => anyIndex(path) + SOMEWHERE),
      ];
      const visible = placesOf(text, seen, newlySeen);
      const key = [viewer, way.startsWith('ctx') || mover, way].join();
      const known = this.#trails.get(key) ?? { hidden, visible, values: [], evidence: 0 };
      this.#trails.set(key, {
        way,
        viewer,
        hidden: known.hidden.filter((place) => hidden.includes(place)),
        visible: known.visible.filter((place) => visible.includes(place)),
        values: [text, ...known.values.filter((each) => each !== text).slice(0, 2)],
        evidence: known.evidence + (isNews ? 4 : text === known.values[0] ? 0 : 2),
      });
    }
  }

  /** One for each way by which something leaks. */
  warnings(): string[] {
    const byWay = new Map<string, string>();
    for (const { way, viewer, values, hidden, visible, evidence } of this.#trails.values()) {
      const place = hidden.find((each) => !each.endsWith(SOMEWHERE) || values.length > 2);
      const key = way.split(/[.[]/, 2).join();
      if (!place || visible.length > 0 || evidence < ENOUGH_EVIDENCE || byWay.has(key)) continue;
      const secret = `playerView hides ${place.trim()} from seat ${viewer}`;
      byWay.set(key, `A secret leaks: ${secret}, which gets it in ${way}`);
    }
    return [...byWay.values()];
  }
}
