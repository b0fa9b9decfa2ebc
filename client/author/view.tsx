/** Completes a game's view: whatever it leaves out is made from the plain boardgame.io game. */
import type { VNode } from 'preact';
import type { About, GameWords } from '../../protocol/site';
import type { GameView, ViewParts } from '../games/contract';
import { authorsWords, describePlay } from './move-words';
import { inLanguage } from './words';

/** In characters, of a move in the move list and in the status line, and of an invitation's line. */
const MAX_NOTATION = 40;
const MAX_NARRATION = 80;
const MAX_SENTENCE = 140;

function shortened(words: string, length: number): string {
  const characters = Array.from(words);
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : words;
}

/** A heading or an item of a list counts as a sentence. One that runs on is cut short. */
function sentencesOf(words: string): string[] {
  return words
    .split(/(?<=[.!?])\s+(?=\p{Lu})|\n\s*\n|\n\s*[-*•]\s/u)
    .map((sentence) => shortened(sentence.trim(), MAX_SENTENCE))
    .filter(Boolean);
}

/** A view's words: its own, or else who did what. An event, which is no move of its own, is always told so. */
function wordsOf(
  given: ViewParts<unknown> = {},
  { moves, result }: GameWords = {},
): Pick<GameView, 'notate' | 'narrate' | 'describeResult'> {
  function tell(length: number, ...[step, before, nameOf]: Parameters<GameView['notate']>): string {
    const seat = (step.move ?? step.event)?.playerID;
    const done = shortened(describePlay(moves, step, before), length);
    return seat !== undefined && nameOf ? `${nameOf(seat)}: ${done}` : done;
  }
  return {
    notate: (step, before, nameOf) =>
      given.notate && !step.event
        ? given.notate(step, before, nameOf)
        : tell(MAX_NOTATION, step, before, nameOf),
    narrate: (step, watching, nameOf, before) =>
      given.narrate && !step.event
        ? given.narrate(step, watching, nameOf, before)
        : tell(MAX_NARRATION, step, before, nameOf),
    describeResult:
      given.describeResult ??
      (({ G, ctx }) => authorsWords(() => result?.({ G: G as never, ctx }))),
  };
}

/** What the config says of a game, besides its view. */
interface Configured
  extends
    Pick<GameView, 'game' | 'loadReview' | 'loadLearning' | 'loadPractice'>,
    Partial<Pick<GameView, 'loadRules'>> {
  about: Pick<About, 'seats' | 'rules' | 'goal'>;
  words?: GameWords;
  /** Whether it has a board on boardgame.io's props. */
  hasBoard: boolean;
}

export async function completeView(
  given: ViewParts<unknown> | undefined,
  { about, words, hasBoard, loadRules, ...configured }: Configured,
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
    Board:
      given?.Board ?? (await (await import('./StockBoard')).stockBoard(configured.game, hasBoard)),
    shape: given?.Board ? 'square' : 'any',
    SeatBadge({ seat }) {
      const role = about.seats[Number(seat)];
      return role ? <>{inLanguage(role)}</> : null;
    },
    intro: () => sentencesOf(inLanguage(about.rules ?? '')).slice(0, 2),
    goal: (_G, seat) =>
      inLanguage((Array.isArray(about.goal) ? about.goal[Number(seat)] : about.goal) ?? ''),
    writeHint: (move, position, playerID) =>
      shortened(
        describePlay(words?.moves, { move: { ...move, playerID } }, position),
        MAX_NARRATION,
      ),
    explain: ({ reason }) => reason,
    ...given,
    ...wordsOf(given, words),
    ...configured,
    loadRules: loadRules ?? (async () => Rules),
  };
}
