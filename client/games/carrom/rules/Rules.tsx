// The rules page: lessons, each with a board to try it on, and then the remaining rules as lists.

import type { Ctx } from 'boardgame.io';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Carrom } from '../../../../games/carrom/game';
import { strike } from '../../../../games/carrom/play';
import { layoutOf } from '../../../../games/carrom/practice/layout';
import { type CarromSetup, startMatch } from '../../../../games/carrom/setup';
import type { CarromState, Ruling } from '../../../../games/carrom/state';
import type { Stroke } from '../../../../games/carrom/striker';
import type { Move } from '../../../../games/traits';
import { useTimeout } from '../../../ui/timers';
import type { Playout } from '../../contract';
import { Lesson } from '../../Lesson';
import { Board } from '../Board';
import { aimMode } from '../input/mode';
import { narrate } from '../text/narrate';
import './rules.css';
import { rulesText } from './text';

interface Exercise {
  layout: string;
  setup?: CarromSetup;
  /** The ruling that solves it. */
  goal: Ruling;
}

/** Each target lies near a pocket, so a rough aim pots it. */
const EXERCISES = {
  pot: { layout: 'w318_350 w-60_30 b-28_64 q0_0', goal: 'own' },
  backward: { layout: 'w-298_-354 w40_50 b-44_20 q0_0', goal: 'own' },
  queen: { layout: 'q-318_350 w318_350 w10_60 b-20_10', goal: 'covered' },
  due: { layout: 'w30_70 b-40_50 q50_10', goal: 'striker' },
  pace: { layout: 'w316_336 w-50_50 b-100_40 q0_0', setup: { pockets: 'real' }, goal: 'own' },
  aim: { layout: 'w290_305 w-50_50 b-100_40 q0_0', goal: 'own' },
  choice: { layout: 'w318_350 w-40_-60 w-150_160 b-90_-110 b-318_330 q0_30', goal: 'own' },
  points: {
    layout: 'q-318_350 b318_350 w10_60 w-40_20 w50_-10 b-10_-40',
    setup: { rules: 'points' },
    goal: 'covered',
  },
} satisfies Record<string, Exercise>;

type LessonName = keyof typeof EXERCISES;

// A lesson has no match around it. The board reads only `gameover` from `ctx`, so this is enough.
const ctx = {} as Ctx;

function LiveLesson({ name }: { name: LessonName }): VNode {
  const { layout, setup, goal }: Exercise = EXERCISES[name];
  const start = (): CarromState => startMatch({ pieces: layoutOf(layout), ...setup }, 2);
  const { title, rule, task, done } = rulesText().lessons[name];
  const [G, setG] = useState(start);
  const [before, setBefore] = useState<CarromState>();
  const [playout, setPlayout] = useState<Playout<CarromState>>();

  function rest(at: CarromState): void {
    setG(at);
    setPlayout(undefined);
  }

  function play(move: Move): void {
    const to = { G: strike(G, move.args[0] as Stroke), ctx, move: { ...move, playerID: '0' } };
    setBefore(G);
    setPlayout({ to, startsAt: performance.now() });
  }

  const next = playout?.to.G ?? G;
  useTimeout(playout, Carrom.table?.playoutMs?.(next) ?? 0, () => rest(next));

  const verdict = G.last?.move === 'strike' ? G.last.verdict : undefined;
  const solved = verdict?.ruling === goal;
  const story = narrate({ G, ctx }, false, undefined, before && { G: before, ctx });
  return (
    <Lesson
      id={name}
      title={title}
      board={
        <Board
          position={{ G, ctx }}
          playout={playout}
          viewpoint="0"
          active={!solved && !verdict?.ending && G.shooter === 0}
          // With names, the frame shows the scores.
          nameOf={G.won && String}
          onMove={play}
        />
      }
      task={task}
      reply={solved ? done : story}
      solved={solved}
      onReset={verdict && (() => rest(start()))}
    >
      {rule.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {name === 'pot' && <p>{rulesText().howToShoot[aimMode()]}</p>}
    </Lesson>
  );
}

export function Rules(): VNode {
  const { topics } = rulesText();
  return (
    <>
      {(Object.keys(EXERCISES) as LessonName[]).map((name) => (
        <LiveLesson key={name} name={name} />
      ))}
      {Object.entries(topics).map(([topic, { title, points }]) => (
        <section key={topic} class="carrom-topic">
          <h2>{title}</h2>
          <ul>
            {points.map((point) => (
              <li key={point}>{point}</li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
