// What the Worker and the build ask of the prerenderer, which is in client/prerender/.

import type { Club, MemberID } from './club/club';
import type { EmbeddedMatch } from './record';

/** What the Worker has fetched for a page, as any visitor could. */
export interface Fetched {
  match?: EmbeddedMatch;
  club?: Club & { here: MemberID[] };
  /** Whether the host has said that there is no such match or club. */
  isMissing?: boolean;
  /** The heading of a page that only a browser can fill. */
  title?: string;
}

export interface PageRequest extends Fetched {
  url: string;
  language: string;
  /** The visitor's, as far as Cloudflare can tell. */
  timeZone?: string;
  isLargeScreen?: boolean;
}

export interface RenderedPage {
  html: string;
  /** The text of its `<style>`, which the security policy has to allow. */
  style: string;
  /** For its link's preview. */
  title: string;
  description?: string;
  gameName?: string;
}

export type RenderPage = (request: PageRequest) => Promise<RenderedPage>;

/** A security policy that also allows one inline script or style sheet, by its hash. */
export async function allowInline(
  policy: string,
  directive: 'script-src' | 'style-src',
  text: string,
): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  const hash = btoa(String.fromCharCode(...new Uint8Array(digest)));
  return policy.replace(directive, `${directive} 'sha256-${hash}'`);
}
