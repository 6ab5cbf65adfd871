// The few things that matching a request needs to know of English and Chinese.

const setOf = (words: string): Set<string> => new Set(words.split(' '));

/** These can come and go without changing what is asked. */
export const FILLER = setOf(
  'a an the this that is are be as and also with please kindly thanks thank you can could would will i me my we our us ' +
    'want need like just now hi hello hey ok okay 请 帮 我 帮我 麻烦 一下 吧 的 是 为 把 谢谢',
);

/** These may stand at the end of a request, and are no part of the value before them. */
export const COURTESY = /(?:[\s,，]+(?:please|thanks|thank you|for me)|[\s,，]*谢谢)$/i;

/** A request that has one of these, where the saved one had not, may well ask for something else. */
export const TURNING = setOf(
  "no not don't don’t dont never without except unless if whether instead but or then before after all every each again twice " +
    'how what why when where who which did was were has have undo cancel delete remove edit change update rename replace ' +
    'send pay buy add create copy move find check show list stop draft ' +
    '不 别 不要 没 没有 除了 如果 然后 所有 怎么 如何 吗 是否 删除 取消 修改 撤销',
);

/** These are written small inside a name. */
export const PARTICLES = setOf('van von der den de del della di da do dos du la le el al bin ibn ter of');

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

export function wordsOf(text: string): string[] {
  return [...segmenter.segment(text)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

export const isIn = (set: Set<string>, word: string): boolean => set.has(word.toLowerCase());
