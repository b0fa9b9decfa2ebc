import type { VNode } from 'preact';

const PATHS = {
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  first: 'M18 5l-7 7 7 7M6 5v14',
  last: 'M6 5l7 7-7 7M18 5v14',
  close: 'M6 6l12 12M18 6L6 18',
  menu: 'M4 7h16M4 12h16M4 17h16',
  options: 'M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0',
  undo: 'M8 5L4 9l4 4M4 9h10.5a5 5 0 010 10H9',
  hint: 'M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0112 0c0 4-3.5 4.5-3.5 7.5z',
  chat: 'M5 5h14a1 1 0 011 1v10a1 1 0 01-1 1h-8l-4 3.5V17H5a1 1 0 01-1-1V6a1 1 0 011-1z',
  link: 'M9.5 14.5l5-5M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2',
  share: 'M12 15V4M8 7.5l4-4 4 4M7 11H5v9h14v-9h-2',
  bot: 'M6 8h12a2 2 0 012 2v7a2 2 0 01-2 2H6a2 2 0 01-2-2v-7a2 2 0 012-2zM12 8V4M9 12.5v2M15 12.5v2',
  device: 'M8 3h8a2 2 0 012 2v14a2 2 0 01-2 2H8a2 2 0 01-2-2V5a2 2 0 012-2zM11 18h2',
  person: 'M8.5 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M5 20c0-8 14-8 14 0',
  group:
    'M6 8a3 3 0 106 0 3 3 0 10-6 0M3 20c0-8 12-8 12 0M15 5.2a3 3 0 010 5.6M17.5 14.5c2 .8 3.5 2.5 3.5 5.5',
  book: 'M12 7c-2-2-5-2-8.5-2v13c3.5 0 6.5 0 8.5 2 2-2 5-2 8.5-2V5C17 5 14 5 12 7v13',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  draw: 'M5 9h14M5 15h14',
  download: 'M12 4v11M8 11.5l4 4 4-4M5 20h14',
  debug: 'M8 8l-4 4 4 4M16 8l4 4-4 4M13.5 5l-3 14',
  expand: 'M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5',
  eye: 'M2.5 12c5-8 14-8 19 0-5 8-14 8-19 0zM9.5 12a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0',
  again: 'M19.5 12a7.5 7.5 0 11-2.5-5.6M18 2.5V7h-4.5',
  bell: 'M4.5 17c1.5-1.5 2-3 2-7a5.5 5.5 0 0111 0c0 4 .5 5.5 2 7zM10 20.5h4',
  send: 'M5 12h14M13 6l6 6-6 6',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** A count of things that wait behind the button. */
  badge?: number;
}

export function IconButton({ icon, label, onClick, disabled, badge }: IconButtonProps): VNode {
  return (
    // `aria-disabled`, because `disabled` would throw the keyboard's focus out of the button.
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={badge ? `${label} (${badge})` : label}
      aria-disabled={disabled}
      data-badge={badge || undefined}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
