import { translated } from '../../../ui/language';
import type { StrategyLesson } from '../../learning';

export const lessonText = translated<Omit<StrategyLesson, 'puzzle'>[]>([], []);
