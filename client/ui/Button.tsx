import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './Icon';

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  label: ComponentChildren;
  icon?: IconName;
  /** Classes besides `button`, such as `primary`, `quiet` or `small`. */
  look?: string | false;
  /** Makes it a link that looks like a button. */
  href?: string;
}

/** A button with a label. It submits a form only if its `type` says so. */
export function Button({ label, icon, look, ...props }: ButtonProps): VNode {
  const Tag = (props.href ? 'a' : 'button') as 'button';
  return (
    <Tag type={props.href ? undefined : 'button'} class={`button ${look || ''}`.trim()} {...props}>
      {icon && <Icon name={icon} />}
      {label}
    </Tag>
  );
}
