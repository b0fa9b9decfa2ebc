import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Club, ClubAction, Member, MemberID, Membership } from '../../../protocol/club/club';
import type { ClubSession } from '../../club/session';

/** What every part of a club's page is drawn from. */
export interface ShownClub extends Membership {
  session: ClubSession;
  club: Club;
  me?: Member;
  nameOf(this: void, memberID: MemberID | null): string;
  /** Sends an action. The page shows why it was refused, and the socket brings what it changed. */
  act(this: void, action: ClubAction): void;
}

export const ClubContext = createContext<ShownClub | undefined>(undefined);

export function useClub(): ShownClub {
  return useContext(ClubContext)!;
}
