import type { VNode } from 'preact';
import { STILLS } from 'virtual:tavolo-frame-scripts';
import { useGame } from '../games/context';
import type { BoardFrameProps } from './BoardFrame';
import type { Still, StockProps } from './frame/protocol';

/** Nothing if the board needs a browser, or fails on these props. */
function drawStill(game: string, props: StockProps): Still | undefined {
  try {
    const { page, css, draw } = STILLS[game]();
    const root = draw(props).replaceAll(' style="', ' data-style="');
    const styles = [css];
    const html = page
      .replace('id="root">', (tag) => tag + root)
      .replace(/<style[^>]*>([^]*?)<\/style>/g, (_, text: string) => {
        styles.push(text);
        return '';
      });
    return { html, css: styles.join('') };
  } catch {
    return undefined;
  }
}

/** Stands in for `BoardFrame` in a prerendered page, where prerender/still.ts shows it. */
export function BoardStill({ game, props }: BoardFrameProps): VNode {
  const { Picture } = useGame().card;
  const still = props && drawStill(game, props);
  return (
    <div class="author-frame" data-state={props?._stateID} data-still={JSON.stringify(still)}>
      {!still && <Picture />}
    </div>
  );
}
