import { createContext } from 'preact';
import type { Session } from '../session/session';

/** The session of the match on the page, for a board that needs more than a position and a move. */
export const SessionContext = createContext<Session | undefined>(undefined);
