import { veiled } from '../../shared/call-sentence.ts';
import type { Conversation, Entry } from '../../shared/entries.ts';
import { isShown } from '../chat/rows.ts';
import { setbackOf, stepSentence } from '../chat/step-sentence.ts';
import { t } from '../i18n.ts';
import { isWithModel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { download, downloadJson } from '../ui/download.ts';

/** Words from a page or a user stay text, and a model's picture stays a link: a viewer would fetch its address. */
const literal = (text: string): string => veiled(text).replace(/[\\`*_[\]<#]/g, '\\$&');
const withoutLoading = (markdown: string): string =>
  markdown.replace(/(^```[^`\n]*\n[\s\S]*?^```|`[^`\n]+`)|(\\*)(?:!(?=\[)|<(?=[a-z]))/gim, (found, code, slashes) =>
    code || slashes.length % 2 ? found : `${slashes}\\${found.at(-1)}`,
  );

function blocksOf(entry: Entry): string[] {
  switch (entry.type) {
    case 'user': {
      const quote = entry.selection && literal(entry.selection).replace(/^/gm, '> ');
      const files = (entry.attached ?? []).map((name) => literal(t('attachedFile', name)));
      const tabs = (entry.mentioned ?? []).map((title) => literal(`@${title}`));
      return [`## ${t('you')}`, quote ?? '', literal(entry.text), ...tabs, ...files, '## Errand'];
    }
    case 'assistant':
      return [withoutLoading(entry.text)];
    case 'step':
      return [`- ${[literal(stepSentence(entry)), setbackOf(entry) ?? []].flat().join(' · ')}`];
    case 'end':
      if (entry.status !== 'done') return [`**${t(`end_${entry.status}`)}** ${literal(entry.text)}`];
      return entry.data === undefined ? [] : [literal(entry.text)];
    default:
      return [];
  }
}

export async function exportConversation(conversation: Conversation, format: 'md' | 'json'): Promise<void> {
  const entries = await worker.readConversation({ conversationId: conversation.id });
  const name =
    conversation.title
      .match(/[\p{L}\p{M}\d]+/gu)
      ?.slice(0, 8)
      .join('-') ?? 'conversation';
  if (format === 'json')
    return downloadJson(name, {
      ...conversation,
      entries: entries.map((entry) => ({ ...entry, providerFields: undefined })),
    });
  const shown = entries.filter((entry) => isShown(entry, isWithModel({ conversation })));
  const blocks = [`# ${literal(conversation.title)}`, ...shown.flatMap(blocksOf)].filter(Boolean);
  download(`${name}.md`, new Blob([`${blocks.join('\n\n')}\n`], { type: 'text/markdown' }));
}
