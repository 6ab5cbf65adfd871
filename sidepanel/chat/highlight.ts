import './highlight.css';
import hljs from 'highlight.js/lib/common';

/** Longer code would hold up the panel on every frame of a stream. */
const LONGEST_CODE = 20_000;

export function highlight(code: HTMLElement): void {
  const { language = '' } = code.dataset;
  if (hljs.getLanguage(language) && code.textContent.length <= LONGEST_CODE)
    code.innerHTML = hljs.highlight(code.textContent, { language }).value;
}
