import { shootersEdge } from '../../games/carrom/board';
import { carromStrategy } from '../../games/carrom/bot/strategy';
import { distance, type Physics, type Point } from '../../games/carrom/geometry';
import { frictionOf } from '../../games/carrom/physics/disc';
import { Simulator } from '../../games/carrom/physics/simulator';
import { strike } from '../../games/carrom/play';
import { outcomeOf } from '../../games/carrom/rulebook';
import { seenFrom } from '../../games/carrom/seats';
import { startMatch } from '../../games/carrom/setup';
import type { Stroke } from '../../games/carrom/striker';
import { seededRandom } from '../../games/random';
import { PlanckSimulator, STEPS_A_SECOND } from './physics-planck';
import { cpuMs, mean, median, printTable } from '../harness/report';

interface Case {
  pieces: Point[];
  stroke: Stroke;
}

const STROKES = 300;
const MID_GAME = { fewest: 10, most: 17 };
const ROUNDS = 5;
const ROUND_SECONDS = 0.4;

const TABLES: [name: string, Physics][] = [
  ['smooth', {}],
  ['real pockets', { pockets: 'real' }],
  ['spin', { spin: true }],
  ['spin, real pockets', { spin: true, pockets: 'real' }],
];

/** Strokes a second, against planck with the same friction on the same strokes. */
export async function benchPhysics(): Promise<void> {
  const cases = midGameStrokes();
  const pieces = mean(cases.map((each) => each.pieces.length));
  console.log(`${cases.length} strokes from bots' boards, ${pieces.toFixed(1)} pieces on average`);
  printTable(`Strokes a second of CPU, beside planck at ${STEPS_A_SECOND} Hz`, [
    ['', 'Tavolo', 'planck', 'ratio', 'strikers apart, mm'],
    ...TABLES.map(([name, physics]) => [name, ...measure(cases, physics)]),
  ]);
}

function measure(cases: readonly Case[], physics: Physics): number[] {
  const simulator = new Simulator();
  const planck = new PlanckSimulator(frictionOf(physics));

  // They take turns, so that a busy spell of the machine slows both. The first round warms up.
  const rounds = Array.from({ length: ROUNDS + 1 }, () => ({
    ours: strokesASecond(cases, ({ pieces, stroke }) => simulator.run(pieces, stroke, physics)),
    theirs: strokesASecond(cases, ({ pieces, stroke }) => planck.run(pieces, stroke)),
  })).slice(1);
  const ours = median(rounds.map((round) => round.ours));
  const theirs = median(rounds.map((round) => round.theirs));

  const gaps = cases.flatMap(({ pieces, stroke }) => {
    simulator.run(pieces, stroke, physics);
    const end = planck.run(pieces, stroke)[pieces.length];
    return end && !simulator.striker.pocketed ? [distance(end, simulator.striker)] : [];
  });
  return [ours, theirs, ours / theirs, median(gaps)];
}

function midGameStrokes(): Case[] {
  const random = seededRandom('bench');
  const cases: Case[] = [];
  let G = startMatch({}, 2);
  while (cases.length < STROKES) {
    const { args } = carromStrategy({ G } as never, { level: 2, random });
    const stroke = args[0] as Stroke;
    if (G.pieces.length >= MID_GAME.fewest && G.pieces.length <= MID_GAME.most) {
      cases.push({ pieces: seenFrom(shootersEdge(G), G.pieces), stroke });
    }
    G = strike(G, stroke);
    if (outcomeOf(G)) G = startMatch({}, 2);
  }
  return cases;
}

function strokesASecond(cases: readonly Case[], play: (each: Case) => unknown): number {
  const start = cpuMs();
  for (let played = cases.length; ; played += cases.length) {
    for (const each of cases) play(each);
    const seconds = (cpuMs() - start) / 1000;
    if (seconds >= ROUND_SECONDS) return played / seconds;
  }
}
