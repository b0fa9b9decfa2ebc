import type { Plugin } from 'boardgame.io';
import { INVALID_MOVE } from 'boardgame.io/core';
import { secretOf, SEED } from './secrets';
import { event, move, type TestGame } from './test-game';

interface Sketch {
  strokes: unknown[];
  /** Keys that a patch's paths have to escape. */
  labels: Record<string, unknown>;
  signatures: number;
}

interface Ink {
  left: number;
  recipe?: string;
}

/** A plugin with state of its own, a secret, and the right to refuse a move. */
const ink: Plugin<Ink, Ink> = {
  name: 'ink',
  setup: () => ({ left: 30, recipe: secretOf('server', 'recipe') }),
  api: ({ data }) => ({ ...data }),
  flush: ({ api }) => api,
  isInvalid: ({ data }) => data.left < 0 && 'out of ink',
  playerView: ({ data }) => ({ left: data.left }),
};

const inkOf = (context: unknown) => (context as { ink: Ink }).ink;

const sign = ({ G }: { G: Sketch }) => ({ ...G, signatures: G.signatures + 1 });

/** Long turns: `deltaState`, undo and redo, events that players send, a plugin, log metadata. */
export const sketch: TestGame<Sketch> = {
  game: {
    name: 'sketch',
    seed: SEED,
    deltaState: true,
    disableUndo: false,
    plugins: [ink],
    events: { endTurn: true, pass: true, setStage: true, endStage: true },
    setup: () => ({ strokes: [], labels: {}, signatures: 0 }),
    moves: {
      draw(context, stroke: unknown, cost: number) {
        context.G.strokes.push(stroke);
        inkOf(context).left -= cost;
        // The stock server would attach a refused move's metadata to the next move.
        if (inkOf(context).left >= 0) context.log.setMetadata({ cost });
      },
      erase({ G }) {
        if (G.strokes.shift() === undefined) return INVALID_MOVE;
      },
      label({ G }, key: string, value: unknown) {
        if (key in G.labels) delete G.labels[key];
        else G.labels[key] = value;
      },
      splash: ({ G, random }) => void G.strokes.push(random.Number()),
      sign: { undoable: false, move: sign },
    },
    turn: { stages: { resting: { moves: { sign } } } },
    endIf: ({ G }) => G.signatures >= 5 && 'signed',
  },

  candidates: ({ pick }) => [
    move('draw', pick(['é🎨', [1, [2]], { x: -0.5, y: null }, '']), pick([1, 1, 2, 99])),
    move('draw', 'line', 1),
    move('erase'),
    move('label', pick(['a/b', '~0', '', '0', 'length']), pick([null, false, [], {}])),
    pick([move('splash'), move('sign')]),
    { kind: 'undo' },
    { kind: 'undo' },
    { kind: 'redo' },
    { kind: 'redo' },
    pick([event('endTurn'), event('pass'), event('setStage', 'resting'), event('endStage')]),
  ],
};
