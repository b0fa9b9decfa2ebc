/** What the home page needs for its lists. It is fetched only when there is something to list. */
export { followMatches, yourMatchRows } from '../../match-list/follow';
export { OpenTables, YourMatches } from './MatchList';
