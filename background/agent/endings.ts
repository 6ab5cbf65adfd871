// What it means when a reply has no call.
import type { Entry, Outcome } from '../../shared/entries.ts';

const INTENT =
  /(?:^|[.!,:]\s+|\n)(?:(?:now|next|first|then),? )?(?:I(?:['’]ll| will| am going to|['’]m going to| need to)|let(?: me|['’]s))(?: now| next| first| then| go ahead and| proceed to| try to| start by)? (?:click|open|navigat|go|fill|type|enter|press|search|scroll|select|submit|check|look|read|find|take|try|use|call|creat|sav|do)(?:[^.!?\n]|\.\S)*[.!:…]*$/i;
const INTENT_IN_CHINESE =
  /(?:我(?:将|会|来|现在)|接下来我?|让我)[^。！？\n]{0,6}(?:点击|打开|输入|填写|搜索|查看|提交)[^。！？\n]*[。：…]*$/;
const OFFER = /\b(?:if|once|when|after) you\b|如果|如需/i;

/** The reply ends by announcing an action, where it should have taken it. */
export function endsOnPromise(text: string): boolean {
  const ending = text.slice(-300).trim();
  const lastSentence = ending.split(/[.!。]\s|\n/).at(-1) ?? '';
  return (INTENT.test(ending) || INTENT_IN_CHINESE.test(ending)) && !OFFER.test(lastSentence);
}

/** The model's word is not enough for "done" when the last thing that it tried did not happen. */
export function outcomeOf(answer: string, entries: readonly Entry[], runId: string): Outcome {
  const last = entries
    .slice(entries.findLastIndex(({ type }) => type === 'user') + 1)
    .filter((entry) => entry.type === 'step')
    .findLast((step) => step.runId === runId && step.callId && step.status !== 'skipped');
  if (!last || last.status === 'done') return { status: 'done', text: answer };
  const cause = last.text.split('\n', 1)[0];
  if (last.error === 'DeniedError')
    return { status: 'needs_user', kind: 'refused', text: `Blocked at ${last.tool}: ${cause}` };
  if (last.effect === 'read') return { status: 'done', text: answer };
  return {
    status: 'unfinished',
    kind: 'lastFailed',
    text: `The last action, ${last.tool}, did not succeed, so the task may not be done: ${cause}`,
  };
}
