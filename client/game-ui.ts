// `tavolo/ui`: the pieces of the site that a game's own board, lessons and practice pages are made of.
// It is source, for the site's build.

export { Lesson } from './games/Lesson';
export { puzzleByWeekday } from './games/practice/calendar';
export { chanceAhead } from './games/review';
export { SessionContext } from './match-view/context';
export { playAs } from './session/session';
export { markDayDone, today } from './storage/daily';
export { highest, listOf, settingOf, storeOf, valueOf } from './storage/merge';
export { translated } from './ui/language';
export { Page } from './ui/Page';
export { playTones } from './ui/tones';
export { WithNames } from './ui/WithNames';
