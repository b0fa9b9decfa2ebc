import { layoutOfDay, scoreOf } from '../../../../games/carrom/practice/daily';
import type { CarromState } from '../../../../games/carrom/state';
import { Icon } from '../../../ui/Icon';
import { translated } from '../../../ui/language';
import type { Learning } from '../../learning';
import { LayoutPicture } from '../drawing/Surface';
import { bestsText, dailyText } from '../practice/daily-text';
import { dailyPath, OVERVIEW_PATH } from '../practice/paths';
import { loadBests, loadRun, totalStars } from '../practice/progress';
import { text as practiceText } from '../practice/text';

const text = translated(
  { practice: 'Practice table', about: 'Drills for every stroke, or any layout you like.' },
  { practice: 'Tavolo di allenamento', about: 'Esercizi per ogni tiro, o le pedine dove vuoi tu.' },
);

function dailyProgress(day: string): string {
  const run = loadRun(day);
  const isUnderWay = run.strokes.length > 0 && run.pieces.length > 0;
  return `${isUnderWay ? dailyText().underWay(scoreOf(run)) : ''} ${bestsText(loadBests(day))}`.trim();
}

export const learning: Learning<CarromState> = {
  daily: (day) => ({
    href: dailyPath(),
    title: dailyText().title,
    about: dailyText().about,
    progress: dailyProgress(day),
    picture: <LayoutPicture pieces={layoutOfDay(day)} />,
  }),
  activities() {
    const [won, most] = totalStars();
    return [
      {
        href: OVERVIEW_PATH,
        title: text().practice,
        about: text().about,
        progress: won > 0 ? practiceText().stars(won, most) : undefined,
        picture: <Icon name="again" />,
      },
    ];
  },
};
