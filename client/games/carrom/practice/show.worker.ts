/** The Web Worker in which "Show me" looks for its stroke. */
import { expose } from 'comlink';
import { strokeToShow } from '../../../../games/carrom/practice/show';

expose(strokeToShow);
