// The keyboard shortcuts and the context menu.
import { panelMemoryKey } from '../../../shared/panel-keys.ts';
import type { Workflow } from '../../../shared/workflow.ts';
import type { WorkflowService } from '../workflow-service.ts';
import { launchUnattended } from './launch.ts';

const ASK_ITEM = 'ask-errand';

/** Inputs called `selection`, `link` and `url` get those. A selection otherwise goes to the first text input. */
function inputFrom(
  { inputs }: Workflow,
  { selectionText, linkUrl, pageUrl }: chrome.contextMenus.OnClickData,
): Record<string, unknown> {
  const properties = inputs?.properties ?? {};
  const firstText = Object.keys(properties).find(
    (name) => !['link', 'url'].includes(name) && Object(properties[name]).type === 'string',
  );
  const offered = {
    [('selection' in properties ? undefined : firstText) ?? 'selection']: selectionText,
    link: linkUrl,
    url: pageUrl,
  };
  return Object.fromEntries(
    Object.entries(offered).filter(([name, value]) => value !== undefined && name in properties),
  );
}

export function listenForGestures(workflows: WorkflowService): void {
  const { library } = workflows;
  // Chrome forgets the user's gesture at the first `await`, so the panel is opened before anything is read.
  const openPanel = (tab?: chrome.tabs.Tab): void => void (tab && chrome.sidePanel.open({ windowId: tab.windowId }));

  /** The panel may not be open yet, so it is told of the run through storage. */
  async function launchInPanel(id: string, tab?: chrome.tabs.Tab, input?: Record<string, unknown>): Promise<void> {
    const conversationId = await launchUnattended(workflows, id, { tabId: tab?.id, input });
    await chrome.storage.session.set({ [panelMemoryKey(tab?.windowId, 'launched')]: conversationId });
  }

  chrome.commands.onCommand.addListener(async (command, tab) => {
    if (!command.startsWith('workflow-')) return;
    openPanel(tab);
    await library.ready;
    const saved = library.all().find(({ triggers }) => command === `workflow-${triggers.shortcut}`);
    if (saved) await launchInPanel(saved.id, tab);
  });

  chrome.contextMenus.onClicked.addListener(async (click, tab) => {
    openPanel(tab);
    if (click.menuItemId === ASK_ITEM)
      return chrome.storage.session.set({ [panelMemoryKey(tab?.windowId, 'selection')]: click.selectionText });
    await library.ready;
    const saved = library.all().find(({ id }) => id === click.menuItemId);
    if (saved) await launchInPanel(saved.id, tab, inputFrom(saved.workflow, click));
  });

  let updating = Promise.resolve();
  library.onChange(() => {
    updating = updating.then(async () => {
      await chrome.contextMenus.removeAll();
      chrome.contextMenus.create({ id: ASK_ITEM, title: chrome.i18n.getMessage('askErrand'), contexts: ['selection'] });
      for (const { id, workflow } of library.all().filter(({ triggers }) => triggers.contextMenu)) {
        // Chrome would put the selection in place of "%s", and underline what follows "&".
        const title = workflow.name.replaceAll('%s', '%\u200bs').replaceAll('&', '&&');
        chrome.contextMenus.create({ id, title, contexts: ['page', 'selection', 'link'] });
      }
    });
  });
}
