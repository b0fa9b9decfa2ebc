// The drills, skill by skill, and within a skill from the easiest.

import { rack } from '../rack';
import type { Drill, Skill } from './drill';
import { layoutOf, makeLayout } from './layout';

/** A drill's id is its skill and its place in this list, so a new one goes at the end of its row. */
const LAYOUTS: Record<Skill, string[]> = {
  straight: ['w-185_-40', 'w300_270', 'w-200_130b-90_60b-250_60', 'w160_100'],
  cut: ['w300_300', 'w-220_260', 'w120_200', 'w-40_120'],
  rebound: ['w320_-320', 'w-300_-280b-230_-275b-260_-320', 'w300_-230', 'w-260_-280'],
  double: ['w-150_-170', 'w200_-150', 'w-120_-100', 'w0_0'],
  back: ['w300_-315', 'w-150_-330', 'w60_-320b-40_-290'],
  frame: ['w290_354.1', 'w150_-354.1', 'w-354.1_200'],
  combination: ['w310_300w270_240', 'w-290_270w-240_190', 'w260_220b200_120'],
  // The rack as a match has it, and turned round.
  break: [makeLayout(rack(0)), makeLayout(rack(2))],
  queen: ['q300_270w-300_270', 'q-240_150w250_200', 'q0_0w-280_240b180_230'],
};

export const DRILLS: Drill[] = Object.entries(LAYOUTS).flatMap(([skill, layouts]) =>
  layouts.map((layout, index) => ({
    id: `${skill}-${index + 1}`,
    skill: skill as Skill,
    pieces: layoutOf(layout),
  })),
);
