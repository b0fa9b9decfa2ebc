/** The lists that the home page asks for. They are in its first load, unlike the lobby's other calls. */
import type { DeviceClub, DeviceMatch } from '../../protocol/device';
import type { OpenTable } from '../../protocol/table';
import { request } from './request';

export async function fetchOpenTables(): Promise<OpenTable[]> {
  return (await request<{ tables: OpenTable[] }>('/api/tables')).tables;
}

/** The matches of this browser, which its cookie identifies. Its clubs come too, and are saved. */
export async function fetchDeviceMatches(): Promise<DeviceMatch[]> {
  type Held = { matches: DeviceMatch[]; clubs?: DeviceClub[] };
  const { matches, clubs } = await request<Held>('/api/device/matches');
  if (clubs?.length) (await import('../storage/clubs')).restoreClubs(clubs);
  return matches;
}
