import { beforeEach, vi } from 'vitest';
import { hostControl, setLimits } from './control';
import { request } from './network';

beforeEach(async () => {
  vi.useRealTimers();
  // boardgame.io's `LobbyClient` always uses the global `fetch`.
  vi.stubGlobal('fetch', request);
  await hostControl().setTime(undefined);
  await setLimits({});
});
