import type { VNode } from 'preact';
import { useRoute } from 'preact-iso';
import { findCard } from '../../games';
import { Await } from '../../ui/Await';
import { NotFound } from '../../ui/Page';

/** Hands `/practice/:game/:part?` to the game, if it has a place to practise. */
export function PracticePage(): VNode {
  const card = findCard(useRoute().params.game);
  return (
    <Await load={async () => (await card?.load())?.loadPractice?.()}>
      {(Practice) => (Practice ? <Practice /> : <NotFound />)}
    </Await>
  );
}
