import '../shared/jitless.ts';
import './ui/theme.css';
import './ui/controls.css';
import './ui/parts.css';
import './ui/popover.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { t } from './i18n.ts';
import { followWorker } from './state/sync.ts';

document.documentElement.lang = t('language');
followWorker();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
