// The way in: today's board, free practice, and the drills with their stars.

import type { VNode } from 'preact';
import type { Piece } from '../../../../games/carrom/geometry';
import { layoutOfDay, scoreOf } from '../../../../games/carrom/practice/daily';
import { MOST_STARS, SKILLS } from '../../../../games/carrom/practice/drill';
import { DRILLS } from '../../../../games/carrom/practice/drills';
import { Page } from '../../../ui/Page';
import { Disc } from '../drawing/Disc';
import { Surface, VIEW_BOX } from '../drawing/Surface';
import { bestsText, dailyText } from './daily-text';
import { today } from './days';
import { drillNumber, drillText, drillTitle } from './drill-text';
import './overview.css';
import { dailyPath, drillPath, freePath } from './paths';
import { loadBests, loadLayout, loadRun, loadStars } from './progress';
import { Stars } from './Stars';
import { text } from './text';

interface WayProps {
  href: string;
  pieces: Piece[];
  title: string;
  about: string;
  progress?: string;
}

function Way({ href, pieces, title, about, progress }: WayProps): VNode {
  return (
    <a class="practice-way card" href={href}>
      <svg viewBox={VIEW_BOX} aria-hidden="true">
        <Surface />
        {pieces.map((piece) => (
          <Disc key={piece.id} {...piece} />
        ))}
      </svg>
      <div>
        <h2>{title}</h2>
        <p class="soft">{about}</p>
        {progress && <p>{progress}</p>}
      </div>
    </a>
  );
}

function dailyProgress(day: string): string {
  const run = loadRun(day);
  const isUnderWay = run.strokes.length > 0 && run.pieces.length > 0;
  return `${isUnderWay ? dailyText().underWay(scoreOf(run)) : ''} ${bestsText(loadBests(day))}`.trim();
}

function Drills(): VNode {
  const stars = loadStars();
  const total = DRILLS.reduce((sum, { id }) => sum + (stars.get(id) ?? 0), 0);
  const upNext = DRILLS.find(({ id }) => !stars.has(id));
  return (
    <section>
      <h2>
        {text().drills}{' '}
        <small class="soft">{text().stars(total, MOST_STARS * DRILLS.length)}</small>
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
  const day = today();
  return (
    <Page title={text().title}>
      <div class="practice-overview">
        <h1>{text().title}</h1>
        <p class="soft">{text().about}</p>
        <div class="practice-ways">
          <Way
            href={dailyPath()}
            pieces={layoutOfDay(day)}
            title={dailyText().title}
            about={dailyText().about}
            progress={dailyProgress(day)}
          />
          <Way
            href={freePath()}
            pieces={loadLayout()}
            title={text().free}
            about={text().freeAbout}
          />
        </div>
        <Drills />
      </div>
    </Page>
  );
}
