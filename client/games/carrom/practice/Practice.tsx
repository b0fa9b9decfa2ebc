import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { DRILLS, MOST_STARS, SKILLS } from '../../../../games/carrom/practice/drill';
import { NotFound, Page } from '../../../ui/Page';
import { ActivityCard } from '../../practice/ActivityCard';
import { BackLink, useLinkValues } from '../../practice/links';
import { LayoutPicture } from '../drawing/Surface';
import { Daily } from './Daily';
import { DrillPractice, Stars } from './Drill';
import { drillNumber, drillText, drillTitle } from './drill-text';
import { Free } from './Free';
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

/** The first page: free practice, and the drills with their stars. */
function Overview(): VNode {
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

/** The practice table's pages. paths.ts has their addresses. */
export function Practice(): VNode {
  const { url } = useLocation();
  const parameter = useLinkValues();
  const part = parameter('part') ?? '';

  if (part === '') return <Overview />;
  if (part === 'free') return <Free key={url} layout={parameter('layout')} />;
  if (part === 'daily') return <Daily key={url} day={parameter('day')} />;
  const drill = DRILLS.find(({ id }) => id === part);
  return drill ? <DrillPractice key={drill.id} drill={drill} /> : <NotFound />;
}
