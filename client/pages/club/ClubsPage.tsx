import type { FunctionComponent, VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { createClub } from '../../club/requests';
import { text as clubText } from '../../club/text';
import { YourClubs } from '../../match-list/YourClubs';
import { Page } from '../../ui/Page';
import { clubPath } from '../../ui/paths';
import './club.css';
import { NameInput, OwnNameInput, RequestForm } from './forms';
import { text } from './text';

/** Where a club is made. */
function ClubsPage(): VNode {
  const { route } = useLocation();
  const create = async (field: (name: string) => string) =>
    route(clubPath(await createClub(field('name'), field('club'))));
  return (
    <Page title={text().group}>
      <div class="club-new club-card card stack">
        <h1>{text().group}</h1>
        <p class="soft">{text().groupHelp}</p>
        <RequestForm label={text().create} send={create}>
          <NameInput label={text().clubName} name="club" value={clubText().defaultName} />
          <OwnNameInput />
        </RequestForm>
      </div>
      <YourClubs />
    </Page>
  );
}

export const open = (): FunctionComponent => ClubsPage;
