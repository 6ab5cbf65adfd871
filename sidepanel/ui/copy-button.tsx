import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { IconButton } from './icon-button.tsx';

export function CopyButton({ text, label = t('copy') }: { text: string; label?: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? t('copied') : label}
      onPress={() => navigator.clipboard.writeText(text).then(() => setCopied(true), report)}
      onBlur={() => setCopied(false)}
    />
  );
}
