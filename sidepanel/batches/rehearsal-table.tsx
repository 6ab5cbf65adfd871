import type { ReactNode } from 'react';
import { tableOf } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';
import { SheetTable } from '../ui/sheet.tsx';

/** The values of each row that the answer covers, those that come from defaults included. */
export default function RehearsalTable({ conversationId }: { conversationId: string }): ReactNode {
  const [table] = useLoaded(async () => {
    const { rows = [] } = (await worker.readBatch({ conversationId })) ?? {};
    return tableOf(rows.flatMap(({ status, input }) => (status === 'pending' || status === 'running' ? [input] : [])));
  }, [conversationId]);
  return (
    <>
      <small>{t('everyRowSends')}</small>
      {table && <SheetTable label={t('everyRowSends')} table={table} />}
    </>
  );
}
