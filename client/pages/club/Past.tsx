// The club's past winners, each of which opens its tournament.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isolatedName } from '../../../protocol/names';
import { fetchArchive } from '../../club/requests';
import { nameIn } from '../../club/session';
import { titleOf } from '../../games/describe';
import { listOf } from '../../match-view/names';
import { refusalCodeOf } from '../../transport/request';
import { Dialog } from '../../ui/Dialog';
import { useLoaded } from '../../ui/use-loaded';
import { WithNames } from '../../ui/WithNames';
import { ClubContext, useClub } from './context';
import { Refused } from './forms';
import { dayOf } from './Results';
import { text } from './text';
import { TournamentCard } from './Tournament';

/** As the club was then, and with nothing to change. */
function Archived({ startedAt }: { startedAt: number }): VNode | null {
  const shown = useClub();
  const { value: archive, failed, error } = useLoaded(() => fetchArchive(shown.club, startedAt));
  if (!archive) return <Refused code={failed ? refusalCodeOf(error) : undefined} />;
  const club = { ...shown.club, ...archive };
  return (
    <ClubContext.Provider
      value={{ ...shown, club, isOrganiser: false, nameOf: (id) => nameIn(club, id) }}
    >
      <TournamentCard />
    </ClubContext.Provider>
  );
}

export function PastWinners(): VNode | null {
  const { past } = useClub().club;
  const [opened, open] = useState<number>();
  if (past.length === 0) return null;
  return (
    <section class="club-card card">
      <h2>{text().pastWinners}</h2>
      <ul class="club-list">
        {past.map(({ startedAt, gameName, winners }) => (
          <li key={startedAt}>
            <button type="button" class="club-member club-line" onClick={() => open(startedAt)}>
              <WithNames text={listOf(winners.map(isolatedName))} />
              <small class="soft">{`${titleOf(gameName)} · ${dayOf(startedAt)}`}</small>
            </button>
          </li>
        ))}
      </ul>
      {opened !== undefined && (
        <Dialog wide title={text().tournament} onClose={() => open(undefined)}>
          <Archived startedAt={opened} />
        </Dialog>
      )}
    </section>
  );
}
