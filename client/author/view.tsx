/** Completes a game's view: whatever it leaves out is made from the plain boardgame.io game. */
import type { VNode } from 'preact';
import type { Move } from '../../games/traits';
import type { About } from '../../protocol/site';
import type { GameView, ViewParts } from '../games/contract';
import { writeCall } from '../generic-board/plays';
import { inLanguage } from './words';

/** In characters, of a move in the move list and in the status line. */
const MAX_NOTATION = 24;
const MAX_NARRATION = 80;

function writeMove(move: Move, length: number): string {
  const written = move.args.length > 0 ? writeCall(move) : move.name;
  const characters = Array.from(written);
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : written;
}

/** What the config says of a game, besides its view. */
interface Configured
  extends
    Pick<GameView, 'game' | 'loadReview' | 'loadLearning' | 'loadPractice'>,
    Partial<Pick<GameView, 'loadRules'>> {
  about: Pick<About, 'seats' | 'rules'>;
  /** Whether it has a board on boardgame.io's props. */
  hasBoard: boolean;
}

export async function completeView(
  given: ViewParts<unknown> | undefined,
  { about, hasBoard, loadRules, ...configured }: Configured,
): Promise<GameView> {
  function Rules(): VNode {
    const paragraphs = inLanguage(about.rules ?? '').split(/\n\s*\n/);
    return (
      <>
        {paragraphs.map((paragraph) => (
          <p>{paragraph}</p>
        ))}
      </>
    );
  }

  return {
    // Only the author knows the shape of `G`. A board that cannot draw one fails in its own frame.
    parseState: (G) => ({ value: G }),
    Board: given?.Board ?? (await import('./StockBoard')).stockBoard(configured.game, hasBoard),
    shape: given?.Board ? 'square' : 'any',
    SeatBadge({ seat }) {
      const role = about.seats[Number(seat)];
      return role ? <>{inLanguage(role)}</> : null;
    },
    notate: ({ move }) => (move ? writeMove(move, MAX_NOTATION) : ''),
    narrate({ move }, _, nameOf = (seat) => seat) {
      return move ? `${nameOf(move.playerID)}: ${writeMove(move, MAX_NARRATION)}` : '';
    },
    writeHint: (move) => writeMove(move, MAX_NARRATION),
    explain: ({ reason }) => reason,
    ...given,
    ...configured,
    loadRules: loadRules ?? (async () => Rules),
  };
}
