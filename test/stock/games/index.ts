import type { Game } from 'boardgame.io';
import { Ringo } from '../../../games';
import { auction } from './auction';
import { cards } from './cards';
import { sketch } from './sketch';

export const GAMES = [cards.game, auction.game, sketch.game, Ringo] as Game[];
