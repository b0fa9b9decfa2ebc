// Pages are rendered in a Durable Object, one for each Cloudflare location, which stores nothing. An
// isolate's first render takes more CPU time than the free plan gives a Worker's request. If an object
// is stopped for that, or is overloaded, the Worker is still there to send the site's frame.

import { DurableObject } from 'cloudflare:workers';
import type { PageRequest, RenderedPage, RenderPage } from '../../protocol/prerender';
import { stubOf, withTimeout } from '../host/rpc';

export interface RendererEnv {
  RENDERERS?: DurableObjectNamespace;
}

const LONGEST_RENDER_MS = 3000;

export interface Renderer extends DurableObject<RendererEnv> {
  render(page: PageRequest): Promise<RenderedPage | undefined>;
}

export type RendererClass = new (ctx: DurableObjectState, env: RendererEnv) => Renderer;

export function rendererClassOf(renderPage?: RenderPage): RendererClass {
  return class extends DurableObject<RendererEnv> {
    async render(page: PageRequest): Promise<RenderedPage | undefined> {
      return renderPage?.(page);
    }
  };
}

/** Nothing if the page cannot be rendered, as when the site's code needs a browser. */
export async function renderNear(
  visit: Request,
  { RENDERERS }: RendererEnv,
  page: PageRequest,
): Promise<RenderedPage | undefined> {
  if (!RENDERERS) return undefined;
  const renderer = stubOf<Renderer>(RENDERERS, String(visit.cf?.colo));
  return withTimeout(renderer.render(page), 'The renderer', LONGEST_RENDER_MS).catch(
    () => undefined,
  );
}
