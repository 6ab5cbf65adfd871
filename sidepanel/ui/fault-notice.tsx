import type { ComponentProps, ReactNode } from 'react';
import { type FaultKind, kindOf, messageOf } from '../../shared/errors.ts';
import { t } from '../i18n.ts';
import { Notice } from './notice.tsx';

export interface Fault {
  kind?: FaultKind;
  text: string;
}

export const faultOf = (error: unknown): Fault => ({ kind: kindOf(error), text: messageOf(error) });

/** A fault of a common kind is told in the user's language, and the worker's own words wait under Details. */
export function FaultNotice({ kind, text, children, ...look }: Fault & ComponentProps<typeof Notice>): ReactNode {
  const words = kind ? { title: t(`fault_${kind}`), text: t(`fault_${kind}_hint`) } : { text };
  return (
    <Notice {...look} {...words}>
      {children}
      {kind && (
        <details>
          <summary>{t('details')}</summary>
          <p lang="en">{text}</p>
        </details>
      )}
    </Notice>
  );
}
