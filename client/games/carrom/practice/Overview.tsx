// The practice table's first page: free practice, and the drills with their stars.

import type { VNode } from 'preact';
import { DRILLS, MOST_STARS, SKILLS } from '../../../../games/carrom/practice/drill';
import { Page } from '../../../ui/Page';
import { ActivityCard } from '../../practice/ActivityCard';
import { BackLink } from '../../practice/links';
import { drillNumber, drillText, drillTitle } from './drill-text';
import { Stars } from './Drill';
import { LayoutPicture } from './LayoutPicture';
import './overview.css';
import { drillPath, freePath } from './paths';
import { loadLayout, loadStars, totalStars } from './progress';
import { text } from './text';

function Drills(): VNode {
  const stars = loadStars();
  const upNext = DRILLS.find(({ id }) => !stars.has(id));
  return (
    <section>
      <h2>
        {text().drills} <small class="soft">{text().stars(...totalStars())}</small>
      </h2>
      <p class="soft">{text().drillsAbout}</p>
      <div class="practice-skills">
        {SKILLS.map((skill) => (
          <div key={skill}>
            <h3>{drillText().skills[skill].name}</h3>
            <div class="row">
              {DRILLS.filter((drill) => drill.skill === skill).map((drill) => (
                <a
                  key={drill.id}
                  class={drill === upNext ? 'button primary' : 'button'}
                  href={drillPath(drill.id)}
                  aria-label={`${drillTitle(drill)}, ${text().stars(stars.get(drill.id) ?? 0, MOST_STARS)}`}
                >
                  {drillNumber(drill)}
                  <Stars count={stars.get(drill.id) ?? 0} />
                </a>
              ))}
            </div>
          </div>
        ))}
      </div>
    </section>
  );
}

export function Overview(): VNode {
  return (
    <Page title={text().title}>
      <BackLink game="carrom" />
      <div class="practice-overview">
        <h1>{text().title}</h1>
        <p class="soft">{text().about}</p>
        <ActivityCard
          href={freePath()}
          picture={<LayoutPicture pieces={loadLayout()} />}
          title={text().free}
          about={text().freeAbout}
        />
        <Drills />
      </div>
    </Page>
  );
}
