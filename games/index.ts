export { Carrom } from './carrom/game';
export { Ringo } from './ringo/game';
