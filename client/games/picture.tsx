import type { FunctionComponent } from 'preact';

/** A card's `Picture` from a file. As an image it holds up neither the first paint nor the script. */
export function pictureAt(path: string): FunctionComponent {
  return () => <img class="game-picture" loading="lazy" src={path} alt="" />;
}
