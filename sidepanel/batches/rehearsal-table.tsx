import type { ReactNode } from 'react';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';
import { SheetTable } from '../ui/sheet.tsx';

/** What each row that the answer covers would enter, field by field. */
export default function RehearsalTable({ conversationId }: { conversationId: string }): ReactNode {
  const [table] = useLoaded(() => worker.rehearseBatch({ conversationId }), [conversationId]);
  return (
    <>
      <small>{t('everyRowSends')}</small>
      {table && <SheetTable label={t('everyRowSends')} table={table} />}
    </>
  );
}
