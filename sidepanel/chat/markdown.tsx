import './markdown.css';
import DOMPurify from 'dompurify';
import { Download } from 'lucide-react';
import { Marked, type Token } from 'marked';
import markedCjkFriendly from 'marked-cjk-friendly';
import { memo, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { createPortal } from 'react-dom';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { DIALECT } from './markdown-dialect.ts';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const marked = new Marked(markedCjkFriendly(), DIALECT, {
  breaks: true,
  extensions: [
    { name: 'formula', renderer: ({ tex, layout }) => `<code data-formula="${layout}">${escaped(tex)}</code>` },
  ],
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
  // A wide table scrolls sideways, rather than squeeze a sentence to one word a line.
  if (node instanceof HTMLTableCellElement) node.style.minWidth = `${Math.min(node.textContent.length / 3, 10)}em`;
  if (node instanceof HTMLAnchorElement) Object.assign(node, { target: '_blank', rel: 'noreferrer', title: node.href });
});

/** Puts code or a table in a frame, which holds its button too. */
function framed(element: Element): Element {
  const frame = document.createElement('div');
  frame.dataset.block = element.localName;
  element.replaceWith(frame);
  frame.append(element);
  return frame;
}

function BlockButton({ element }: { element: Element | null }): ReactNode {
  if (!(element instanceof HTMLTableElement))
    return <CopyButton label={t('copyCode')} text={element?.textContent ?? ''} />;
  const save = async (): Promise<void> => (await import('./table-download.ts')).downloadTable(element);
  return (
    <Button className="button quiet" aria-label={t('downloadCsv')} onPress={() => save().catch(report)}>
      <Download />
      CSV
    </Button>
  );
}

/** While a reply streams, only its last block changes, so only that is sanitized and laid out again. */
const Block = memo(
  ({ token }: { token: Token }): ReactNode => {
    const block = useRef<HTMLDivElement>(null);
    const [frames, setFrames] = useState<Element[]>([]);
    useLayoutEffect(() => {
      const content = DOMPurify.sanitize(marked.parser([token]), { ...TEXT_ONLY, RETURN_DOM_FRAGMENT: true });
      if (!content) return;
      for (const code of content.querySelectorAll<HTMLElement>('[data-language]'))
        import('./highlight.ts').then(({ highlight }) => highlight(code), report);
      for (const code of content.querySelectorAll<HTMLElement>('[data-formula]'))
        import('./formula.ts').then(({ typeset }) => typeset(code), report);
      setFrames([...content.querySelectorAll('pre, table')].map(framed));
      block.current?.replaceChildren(content);
    }, [token]);
    return (
      <>
        <div ref={block} />
        {frames.map((frame, at) => createPortal(<BlockButton element={frame.firstElementChild} />, frame, at))}
      </>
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
