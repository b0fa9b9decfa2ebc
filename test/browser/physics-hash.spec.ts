import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';
import { STROKE_HASHES } from '../rules/carrom/stroke-hash';

test('the fixed Carrom strokes hash in Chromium as in every engine', async ({ page }) => {
  // Minified like the site, since a minifier may rearrange arithmetic.
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('../rules/carrom/stroke-hash.ts', import.meta.url))],
    bundle: true,
    minify: true,
    globalName: 'physics',
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const [physics, hash] of STROKE_HASHES) {
    expect(await page.evaluate(`physics.hashStrokes(${JSON.stringify(physics)})`)).toBe(hash);
  }
});
