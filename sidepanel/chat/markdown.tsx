import './markdown.css';
import DOMPurify from 'dompurify';
import { Download } from 'lucide-react';
import { Marked, type Token } from 'marked';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { DIALECT } from './markdown-dialect.ts';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const marked = new Marked(DIALECT, {
  breaks: true,
  renderer: {
    html: ({ text }) => (/^<br\s*\/?>$/i.test(text) ? text : escaped(text)),
    // Loading an image would send its URL, and whatever a page had the model put in it, to a stranger.
    image: ({ href, text }) => `<a href="${escaped(href)}">${escaped(text || href)}</a>`,
    code: ({ text, lang = '' }) =>
      `<pre><code data-language="${escaped(lang.replace(/\s.*/, ''))}">${escaped(text)}</code></pre>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

const TEXT_ONLY = {
  ALLOWED_TAGS:
    'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul'.split(' '),
  ALLOWED_ATTR: ['href', 'align', 'start'],
  ADD_URI_SAFE_ATTR: ['align', 'start'],
  ALLOWED_URI_REGEXP: /^(?:https?|mailto):/i,
};

DOMPurify.addHook('afterSanitizeAttributes', (node) => {
  if (node.matches('pre, table')) node.setAttribute('tabindex', '0');
  if (node instanceof HTMLAnchorElement) Object.assign(node, { target: '_blank', rel: 'noreferrer', title: node.href });
});

/** While a reply streams, only its last block changes, so only that is sanitized and laid out again. */
const Block = memo(
  ({ token }: { token: Token }): ReactNode => {
    const block = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
      for (const code of block.current?.querySelectorAll<HTMLElement>('[data-language]') ?? [])
        import('./highlight.ts').then(({ highlight }) => highlight(code), report);
    });
    async function saveTable(): Promise<void> {
      const table = block.current?.querySelector('table');
      if (table) (await import('./table-download.ts')).downloadTable(table);
    }
    return (
      <div data-block={token.type}>
        <div ref={block} dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(marked.parser([token]), TEXT_ONLY) }} />
        {token.type === 'code' && <CopyButton label={t('copyCode')} text={token.text} />}
        {token.type === 'table' && (
          <Button className="button quiet" aria-label={t('downloadCsv')} onPress={() => saveTable().catch(report)}>
            <Download />
            CSV
          </Button>
        )}
      </div>
    );
  },
  (before, after) => before.token.raw === after.token.raw,
);

export function Markdown({ text }: { text: string }): ReactNode {
  const blocks = marked.lexer(text).filter(({ type }) => type !== 'space' && type !== 'def');
  return (
    <div className="markdown">
      {blocks.map((token, position) => (
        <Block key={position} token={token} />
      ))}
    </div>
  );
}
