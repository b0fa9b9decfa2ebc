/** The Web Worker in which "Show me" looks for its stroke. */
import { expose } from 'comlink';
import { strokeToShow } from '../../../../games/carrom/practice/show';

const calls = { strokeToShow };

export type ShowCalls = typeof calls;

expose(calls);
