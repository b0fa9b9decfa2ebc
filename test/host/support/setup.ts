import { env } from 'cloudflare:workers';
import { afterEach, beforeEach, vi } from 'vitest';
import { request } from './network';

const { TAVOLO_LIMITS } = env;

beforeEach(() => {
  // boardgame.io's `LobbyClient` knows only the global.
  vi.stubGlobal('fetch', request);
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  env.TAVOLO_LIMITS = TAVOLO_LIMITS;
  delete env.TAVOLO_ORIGINS;
});
