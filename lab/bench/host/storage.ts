// What whole matches cost the host alone in rows, calls and storage, from creation to deletion.

import { makeScenarios, passRetention, playMatch, type Scenario } from '../../cost/matches';
import { formatNumber, printTable, type Row } from '../../harness/report';
import { addCost } from '../../metered/cost';
import { withMeteredServer } from '../../metered/server';

function measureMatch(scenario: Scenario): Promise<Row> {
  return withMeteredServer(async (server) => {
    let moves = 0;
    const played = await server.measure(async () => {
      moves = await playMatch(server, { ...scenario, withoutPages: true, aims: false });
    });
    const all = addCost(played, await server.measure(() => passRetention(server)));
    const written = [played.rows, formatNumber(played.rows / moves, 2), all.rows];
    return [moves, ...written, all.calls + all.alarms, all.messages, played.matchBytes / 1000];
  });
}

export async function reportStorage(): Promise<void> {
  const site = makeScenarios();
  const ringo = site['Ringo by link'];
  const scenarios: Record<string, Scenario> = {
    'Ringo, no clock': ringo,
    'Ringo, 5 min + 3 s': {
      ...ringo,
      body: { clock: { kind: 'bank', seconds: 300, increment: 3 } },
    },
    'Ringo, 60 s a move': { ...ringo, body: { clock: { kind: 'move', seconds: 60 } } },
    'Ringo, no clock, listed': site['Ringo, listed'],
    'Ringo, no clock, a bot': site['Ringo against a seated bot'],
    'Carrom, best of three': site['Carrom, best of three'],
    'Carrom, a bot': site['Carrom against a seated bot'],
  };
  const written = ['Rows written', 'Rows a move', 'With deletion'];
  const rows: Row[] = [['Match', 'Moves', ...written, 'Object calls', 'Messages', 'kB stored']];
  for (const [name, scenario] of Object.entries(scenarios)) {
    rows.push([name, ...(await measureMatch(scenario))]);
  }
  printTable('A whole match', rows);
}
