export { Ringo } from './ringo/game';
