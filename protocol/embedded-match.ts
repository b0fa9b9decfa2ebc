import type { MatchRecord } from './record';
import type { Table } from './table';

/** The id of the `<script type="application/json">` that holds an `EmbeddedMatch`. */
export const EMBEDDED_MATCH_ID = 'embedded-match';

/** What the site's Worker puts in a match's page, so that the page need not fetch it. */
export interface EmbeddedMatch {
  table: Table;
  /** Only before the first move, while it is short. */
  record?: MatchRecord;
}
