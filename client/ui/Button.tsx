import type { VNode } from 'preact';
import { Icon, type IconName } from './Icon';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Classes besides `button`, such as `primary`, `quiet` or `small`. */
  look?: string;
  /** Makes it a link that looks like a button. */
  href?: string;
  disabled?: boolean;
  onClick?: (event: MouseEvent) => void;
}

/** A button with a label. It never submits a form. */
export function Button({ label, icon, look, ...props }: ButtonProps): VNode {
  const Tag = (props.href ? 'a' : 'button') as 'button';
  return (
    <Tag
      type={props.href ? undefined : 'button'}
      class={look ? `button ${look}` : 'button'}
      {...props}
    >
      {icon && <Icon name={icon} />}
      {label}
    </Tag>
  );
}
