import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useTimeout } from '../ui/timers';
import { WithNames } from '../ui/WithNames';
import './banner.css';

/** Play goes on under a banner, so one without confetti is brief. */
const SHOWN_MS = { plain: 2200, festive: 4500 };

const CONFETTI = Array.from({ length: 48 }, (_, index) => (
  <i
    key={index}
    style={{ '--turn': `${index * 137.5}deg`, '--far': `${24 + ((index * 7) % 27)}cqmin` }}
  />
));

export interface Announcement {
  title: string;
  detail?: string;
  /** With confetti. */
  festive?: boolean;
}

interface BannerProps {
  /** Tells one win from the next, and is absent between them. */
  occasion?: string;
  /** Asked only while the banner is up. */
  announce: () => Announcement | undefined;
}

/** Lies over a board for a moment, when play arrives at a win. It takes no input. */
export function Banner({ occasion, announce }: BannerProps): VNode {
  // A page that opens on an old win has nothing to celebrate.
  const [past, setPast] = useState(occasion);
  useEffect(() => {
    if (occasion === undefined) setPast(undefined);
  }, [occasion]);
  const shown = occasion === undefined || occasion === past ? undefined : announce();
  useTimeout(shown && occasion, SHOWN_MS[shown?.festive ? 'festive' : 'plain'], () =>
    setPast(occasion),
  );

  return (
    <div class="banner" aria-live="polite">
      {shown?.festive && CONFETTI}
      {shown && (
        <p>
          <strong>
            <WithNames text={shown.title} />
          </strong>{' '}
          {shown.detail && <WithNames text={shown.detail} />}
        </p>
      )}
    </div>
  );
}
