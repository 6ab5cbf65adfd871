// Where GitHub's Markdown misreads what models write, above all in Chinese, which has no spaces to go by.
import { type MarkedExtension, Tokenizer } from 'marked';

const FULL_WIDTH_PUNCTUATION = /[，。；：！？、（）【】《》「」“”]/;

export const DIALECT: MarkedExtension = {
  tokenizer: {
    // One tilde is a range or an estimate: "3~5 or 7~9" must not read "35 or 79". False leaves it to the usual rule.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    url(source) {
      return Tokenizer.prototype.url.call(this, source.split(FULL_WIDTH_PUNCTUATION, 1)[0] ?? '');
    },
  },
};
