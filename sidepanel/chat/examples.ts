import type { MessageKey } from '../i18n.ts';

/** Only the address is looked at, as a page that no task touches carries none of Errand's code. */
const KINDS: [address: RegExp, examples: MessageKey[]][] = [
  [/^(?!https?:)/, ['exampleResearch', 'exampleNews', 'exampleTrip']],
  [/\.pdf$|arxiv\.org\/pdf\//, ['exampleDocument', 'exampleFigures']],
  [/\/\/(?:(?:web)?mail|outlook)\./, ['exampleInbox', 'exampleReply']],
  [/\/(?:pull|issues|merge_requests)\/\d/, ['exampleThread', 'exampleOpenPoints']],
  [/\b(?:checkout|sign-?up|register|apply|forms?)\b/, ['exampleForm', 'exampleFormNeeds']],
  [/\b(?:amazon|ebay|etsy|taobao|tmall|jd|shop|products?)\b/, ['exampleCompare', 'exampleReviews', 'exampleTable']],
  [/\/(?:search|s)$/, ['exampleResults', 'exampleTable']],
];

export const SELECTION_EXAMPLES: MessageKey[] = ['exampleExplain', 'exampleTranslate', 'exampleRewrite'];

export function examplesFor(url: string): MessageKey[] {
  const address = url.replace(/[?#].*/, '').toLowerCase();
  return KINDS.find(([pattern]) => pattern.test(address))?.[1] ?? ['exampleSummary', 'exampleTable', 'exampleForm'];
}
