import { storedSetting } from '../storage/entries';

import * as v from 'valibot';

export const THEMES = ['system', 'light', 'dark'] as const;

export const [theme, chooseTheme] = storedSetting('theme', v.picklist(THEMES), 'system');
