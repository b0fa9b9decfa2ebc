// The generic board with the site's styles. An author's own board gets none of them.

import '../../ui/tokens.css';
import '../../ui/base.css';
import '../../ui/controls.css';
import './generic.css';
import type { Game } from 'boardgame.io';
import { genericBoard } from '../../generic-board';
import { theme } from '../../ui/theme';

export function styledGenericBoard(game: Game): ReturnType<typeof genericBoard> {
  // In a frame, the workbench keeps this up to date.
  document.documentElement.dataset.theme = theme.value;
  return genericBoard(game);
}
