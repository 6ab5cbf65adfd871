import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';

/** It asks once more, with the keyboard on Cancel. */
export function DeleteButton({ onDelete }: { onDelete(): Promise<unknown> }): ReactNode {
  const [isConfirming, setConfirming] = useState(false);
  const [wasCancelled, setCancelled] = useState(false);
  if (!isConfirming) {
    return (
      <Button className="button danger" autoFocus={wasCancelled} onPress={() => setConfirming(true)}>
        <Trash2 />
        {t('delete')}
      </Button>
    );
  }
  function cancel(): void {
    setConfirming(false);
    setCancelled(true);
  }
  return (
    <div className="line">
      <Button className="button danger" onPress={() => onDelete().catch(report)}>
        {t('deleteForGood')}
      </Button>
      <Button className="button" autoFocus onPress={cancel}>
        {t('cancel')}
      </Button>
    </div>
  );
}
