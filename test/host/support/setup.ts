import { beforeEach, vi } from 'vitest';
import { backstage, setLimits } from './backstage';
import { request } from './network';

beforeEach(async () => {
  vi.useRealTimers();
  // boardgame.io's `LobbyClient` knows only the global.
  vi.stubGlobal('fetch', request);
  await backstage().setTime(undefined);
  await setLimits({});
});
