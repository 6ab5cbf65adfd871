import './notice.css';
import { CircleAlert, CircleCheck, CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { good: CircleCheck, plain: CirclePause, bad: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  title?: string;
  text?: string;
  children?: ReactNode;
}

export function Notice({ tone, title, text, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {text && <p>{text}</p>}
        {children}
      </div>
    </div>
  );
}
