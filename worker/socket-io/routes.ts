import { Hono } from 'hono';
import type { Settings } from '../settings';

export const socketIO = new Hono<{ Bindings: Settings }>({ strict: false });
