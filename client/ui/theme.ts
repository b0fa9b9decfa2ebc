import * as v from 'valibot';
import { storedSetting } from '../storage/entries';

export const THEMES = ['system', 'light', 'dark'] as const;

export const [theme, chooseTheme] = storedSetting('theme', v.picklist(THEMES), 'system');
