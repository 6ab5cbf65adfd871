import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { t } from '../i18n.ts';
import { IconButton } from '../ui/icon-button.tsx';

export function FilesMenu({ onAttach, onGrant }: { onAttach(): void; onGrant(): void }): ReactNode {
  return (
    <MenuTrigger>
      <IconButton icon={Paperclip} label={t('files')} />
      <Popover className="popover" placement="top end" offset={4}>
        <Menu>
          <MenuItem onAction={onAttach}>{t('attachFiles')}</MenuItem>
          <MenuItem onAction={onGrant}>{t('grantFolder')}</MenuItem>
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
