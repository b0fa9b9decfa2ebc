import { computed } from '@preact/signals';
import type { RefusalCode } from '../../../protocol/refusals';
import type { WorkbenchWindow } from '../../../protocol/workbench';
import type { LoadedMatch } from '../../pages/online/load-match';
import { OnlineSession } from '../../session/online-session';
import type { SeatAction } from '../../session/session';
import { fetchRecord, fetchSeatRecord } from '../../transport/lobby';
import { notice, reportFault, viewer } from './page';

/** Any other refusal of a play is shown beside the frame, with its place in the source. */
const BEFORE_THE_RULES: RefusalCode[] = [
  'not-started',
  'too-large',
  'too-deep',
  'too-many-messages',
];

/** The site's online session. In its addresses, the viewer's key stands for the match's id. */
export class ViewerSession extends OnlineSession {
  readonly positions = frameElement ? (parent as WorkbenchWindow).positions : undefined;
  /** The earlier step at which the host has last refused a play, and its words. */
  #earlier?: { stateID: number; message: string };

  constructor({ game, table, record, seat }: LoadedMatch) {
    const { key } = viewer;
    class ViewerSocket extends WebSocket {
      constructor(url: string) {
        super(url.replace(table.matchID, key));
      }
    }
    super({
      game: game.view.game,
      table,
      record,
      seat,
      socket: { server: location.origin, WebSocket: ViewerSocket },
      fetchRecord: () => fetchRecord(key),
      fetchSeatRecord: (claim) => fetchSeatRecord(key, claim),
      onPredictionError: (error, move) => reportFault('prediction', error, move),
    });

    this.history.steps.subscribe((steps) => {
      // A jump forward arrives as many moves, which would each be played out.
      if (steps.length - this.cursor.revealedIndex.peek() > 3) this.cursor.jumpToEnd();
    });
    // At once, since a refusal comes just after its move has been taken back.
    computed(() => this.history.latest.value.stateID).subscribe(() => (notice.value = undefined));
    this.refusal.subscribe((refusal) => {
      if (!refusal) return;
      const { code, message = code } = refusal;
      if (code === 'not-started')
        this.#earlier = { stateID: this.history.latest.peek().stateID, message };
      if (!frameElement || refusal.final || BEFORE_THE_RULES.includes(code)) notice.value = message;
    });
  }

  /** Nothing offers a local copy of the match, since the site's other pages are not served. */
  override get knowsAll(): boolean {
    return false;
  }

  /** A board that moves by itself would try again each time that its move was refused. */
  override play(action: SeatAction): void {
    if (this.#earlier?.stateID !== this.history.latest.value.stateID) super.play(action);
    else notice.value = this.#earlier.message;
  }
}
