import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  icon: LucideIcon;
  label: string;
  className?: string;
}

export function IconButton({ icon: Icon, label, className = 'quiet', ...props }: Props): ReactNode {
  return (
    <Button className={`button icon ${className}`} aria-label={label} {...props}>
      <span title={label}>
        <Icon />
      </span>
    </Button>
  );
}
