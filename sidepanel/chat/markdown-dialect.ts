// Where GitHub's Markdown misreads what models write, above all in Chinese, which has no spaces to go by.
import { type MarkedExtension, Tokenizer, type Tokens } from 'marked';

const FULL_WIDTH_PUNCTUATION = /[，。；：！？、（）【】《》「」“”]/;

const DISPLAYED = /^(?:\$\$(?<tex>[^$`]{1,2000})\$\$|\\\[(?<tex>[^`]{1,2000}?)\\\])/;
const IN_LINE = /^(?:\$(?<tex>(?!\s)[^$`\n]{1,500}(?<![\s(]))\$(?!\w)|\\\((?<tex>[^`\n]{1,500}?)\\\))/;
const COMMAND = /\\[a-z]/i;
/** A power or an index, an equation, a function's value, or a sum that ends in a letter or a number. */
const ALGEBRA = /[\^_][{\w]|^[a-z](?:$|[^=]{0,20}=|'?\(.+\)$)|^\d*[a-z](?: [-*/<>=] \w+| ?\+ ?\w+)+$/i;
const WORD = /\p{L}{3}|\p{Script=Han}/u;

/** Prices, "$$" ratings and escaped brackets have the same marks around them, and words inside. */
function isTex(text: string): boolean {
  return COMMAND.test(text) || (ALGEBRA.test(text) && !WORD.test(text.replace(/\{[^{}]*\}/g, ' ')));
}

function formulaAt(source: string): Tokens.Generic | undefined {
  const displayed = DISPLAYED.exec(source);
  const match = displayed ?? IN_LINE.exec(source);
  const tex = match?.groups?.tex?.trim() ?? '';
  if (!match || !isTex(tex)) return undefined;
  return { type: 'formula', raw: match[0], tex, layout: displayed ? 'display' : 'inline' };
}

export const DIALECT: MarkedExtension = {
  extensions: [
    { name: 'formula', level: 'inline', start: (source) => source.match(/\$|\\[([]/)?.index, tokenizer: formulaAt },
    // On lines of its own, a lone "=" or a leading "-" in it must not make a heading or a list.
    {
      name: 'formula',
      level: 'block',
      tokenizer: (source) => (/^(?:\$\$|\\\[) *\n/.test(source) ? formulaAt(source) : undefined),
    },
  ],
  tokenizer: {
    // One tilde is a range or an estimate: "3~5 or 7~9" must not read "35 or 79". False leaves it to the usual rule.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    url(source) {
      return Tokenizer.prototype.url.call(this, source.split(FULL_WIDTH_PUNCTUATION, 1)[0] ?? '');
    },
  },
};
