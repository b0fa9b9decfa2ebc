/** What people who share a device use to hand it on. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Session } from '../session/session';
import type { SharedDevice } from '../session/shared-device';
import { Icon } from '../ui/Icon';
import { WithNames } from '../ui/WithNames';
import { nameOf } from './names';
import './pass-device.css';
import { text } from './text';

interface DeviceProps {
  session: Session;
  device: SharedDevice;
}

/** Stands in place of the board until the person who is to move has the device. */
export function PassScreen({ session, device }: DeviceProps): VNode {
  const mover = device.mover.value!;
  const { lastHolder } = device;
  const screen = useRef<HTMLElement>(null);

  // The board had the focus. It does not go to the button, which a second Enter would press.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) screen.current?.focus();
  }, []);

  const show = (seat: string, label: (name: string) => string, style: string): VNode => (
    // The second click of a double click on the board lands here, and must not uncover a hand.
    <button type="button" class={style} onClick={({ detail }) => detail < 2 && device.showTo(seat)}>
      <WithNames text={label(nameOf(session, seat))} />
    </button>
  );
  return (
    <section ref={screen} class="pass-screen card stack" tabIndex={-1} aria-label={text().pass}>
      <Icon name="device" />
      <h2>
        <WithNames text={text().passTo(nameOf(session, mover))} />
      </h2>
      {show(mover, text().iAm, 'button primary')}
      {lastHolder !== undefined &&
        lastHolder !== mover &&
        show(lastHolder, text().lookAgain, 'button quiet')}
    </section>
  );
}

/** Hands the device to the mover or, if they have it, to the next of the seats that may move. */
export function PassButton({ session, device }: DeviceProps): VNode | null {
  const active = device.active.value;
  const mover = device.mover.value;
  if (mover === undefined) return null;
  const isHeldByOther = !device.covered.value && device.viewer.value !== mover;
  if (!isHeldByOther && active.length < 2) return null;
  const seat = isHeldByOther ? mover : active[(active.indexOf(mover) + 1) % active.length];
  return (
    <button type="button" class="button small" onClick={() => device.passTo(seat)}>
      <WithNames text={isHeldByOther ? text().pass : text().switchTo(nameOf(session, seat))} />
    </button>
  );
}
