import { Carrom as CarromGame } from './carrom/game';
import { Ringo as RingoGame } from './ringo/game';
import { forInstalledVersion } from './signatures';

// Marked pure, so that a bundle which imports one game leaves the other out.
export const Carrom = /* @__PURE__ */ forInstalledVersion(CarromGame);
export const Ringo = /* @__PURE__ */ forInstalledVersion(RingoGame);
