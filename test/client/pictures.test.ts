// The games' pictures are drawn by the boards' own code. After a change to that, `vitest -u` draws them again.
import { readFileSync } from 'node:fs';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { LayoutPicture } from '../../client/games/carrom/drawing/Surface';
import { Piece } from '../../client/games/ringo/drawing/Piece';
import { Surface } from '../../client/games/ringo/drawing/Surface';
import { centreOf, pieceRadius, translate, VIEW_BOX } from '../../client/games/ringo/geometry';
import { BASELINE_Y } from '../../games/carrom/geometry';
import { rack } from '../../games/carrom/rack';

const RINGO_PIECES = {
  attackers: ['b4', 'c5', 'd3', 'e4', 'f5', 'g3', 'h5'],
  defenders: ['b1', 'd1', 'f2', 'h1'],
};

const ringo = h(
  'svg',
  { viewBox: VIEW_BOX },
  h(Surface, { rings: 5 }),
  Object.entries(RINGO_PIECES).flatMap(([side, cells]) =>
    cells.map((cell) =>
      h(
        'g',
        { transform: translate(centreOf(cell, 5)) },
        h(Piece, { side, radius: pieceRadius(5) }),
      ),
    ),
  ),
);
const carrom = h(LayoutPicture, {
  pieces: [...rack(0), { id: -1, kind: 'striker', x: 96, y: BASELINE_Y }],
});

/** An image has none of the page's styles. */
function lightColour(token: string): string {
  const tokens = readFileSync('client/ui/tokens.css', 'utf8');
  return new RegExp(`${token}:[^#]*(#\\w+)`).exec(tokens)![1];
}

test.each(Object.entries({ ringo, carrom }))('%s’s picture shows its board', (name, drawing) => {
  const svg = renderToString(drawing)
    .replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"')
    .replace(/var\((--[\w-]+)\)/g, (_, token) => lightColour(token))
    .replace(/(\.\d\d)\d+/g, '$1');
  return expect(svg).toMatchFileSnapshot(`../../client/public/pictures/${name}.svg`);
});
