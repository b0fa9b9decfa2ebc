// What a site's Worker is made from: the games of its config, and their bots.

import site from 'virtual:tavolo/host';
import { RUNGS } from '../games/strategy';
import { StrategyBot } from '../games/strategy-bot';
import type { Bots } from './host';

const { strategies, ...named } = site;
const withStrategy = Object.keys(strategies).filter((name) => strategies[name]);

const bots: Bots = {
  create: (name, options) => new StrategyBot(strategies[name]!, options),
  levels: Object.fromEntries(withStrategy.map((name) => [name, RUNGS])),
  generic: true,
};

export const SITE_OPTIONS = { ...named, bots };
