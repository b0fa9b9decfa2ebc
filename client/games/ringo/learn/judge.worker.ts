import { expose } from 'comlink';
import { createJudge } from '../../../../games/ringo/puzzles/judge';

expose(createJudge());
