import { type ComponentType, lazy } from 'react';
import type { MessageKey } from './i18n.ts';
import type { Screen, ScreenProps } from './state/store.ts';

interface Definition {
  title: MessageKey;
  /** Where Back leads, with the same subject. */
  parent: Screen;
  View: ComponentType<ScreenProps>;
}

function screen(title: MessageKey, parent: Screen, load: () => Promise<{ default: Definition['View'] }>): Definition {
  return { title, parent, View: lazy(load) };
}

/** Only the chat is in the first paint. */
export const OTHER_SCREENS: Record<Exclude<Screen, 'chat'>, Definition> = {
  history: screen('history', 'chat', () => import('./history/history-screen.tsx')),
  settings: screen('settings', 'chat', () => import('./settings/settings-screen.tsx')),
  setup: screen('setupTitle', 'chat', () => import('./setup/setup-screen.tsx')),
  tools: screen('tools', 'chat', () => import('./tools/tools-screen.tsx')),
  addTools: screen('addTools', 'tools', () => import('./tools/add-tools-screen.tsx')),
  tool: screen('tool', 'tools', () => import('./tools/tool-screen.tsx')),
  madeTool: screen('madeTool', 'tools', () => import('./tools/made-tool-screen.tsx')),
  editTool: screen('editTool', 'madeTool', () => import('./tools/edit-tool-screen.tsx')),
  workflows: screen('workflows', 'chat', () => import('./workflows/workflows-screen.tsx')),
  workflow: screen('workflow', 'workflows', () => import('./workflows/workflow-screen.tsx')),
  newWorkflow: screen('newWorkflow', 'workflows', () => import('./workflows/editor-screen.tsx')),
  editWorkflow: screen('editWorkflow', 'workflow', () => import('./workflows/editor-screen.tsx')),
  saveWorkflow: screen('saveAsWorkflow', 'chat', () => import('./workflows/save-screen.tsx')),
  graph: screen('graph', 'chat', () => import('./workflows/graph-screen.tsx')),
  newBatch: screen('runRows', 'workflow', () => import('./batches/new-batch-screen.tsx')),
};
