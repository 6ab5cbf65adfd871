import { phraseOf, plain, quoted } from '../../shared/call-sentence.ts';
import type { Step } from '../../shared/entries.ts';
import { siteOf } from '../../shared/sites.ts';
import { type MessageKey, t, toolLabel } from '../i18n.ts';

/** The argument that says what a call was about. */
const TOPICS: Record<string, string> = {
  ask_user: 'question',
  calculate: 'expression',
  create_tool: 'name',
  find: 'text',
  read_file: 'path',
  save_file: 'name',
  wait_for: 'text',
};

const SETBACKS: Record<string, MessageKey> = {
  AbortError: 'end_stopped',
  CrashedError: 'setback_crashed',
  DeniedError: 'setback_denied',
  NotFoundError: 'setback_notFound',
  PageGoneError: 'setback_changed',
  TimeoutError: 'setback_timeout',
};

/** A call without a topic is about the page that it ended on. */
function topicOf({ tool, args, trace }: Step): string {
  const given = Object(args);
  if (tool === 'request_access') return plain(given.sites);
  return Object.hasOwn(TOPICS, tool) ? quoted(given[TOPICS[tool] ?? '']) : (siteOf(trace?.to ?? '') ?? t('thePage'));
}

/** What a step did, or was to do, in one short sentence. It is made from the call, as a result is the model's to read. */
export function stepSentence(step: Step): string {
  const { tool, status } = step;
  if (status !== 'done') return phraseOf(step, 'say') ?? toolLabel(tool);
  if (tool === 'ask_user' && Object(step.args).kind === 'handover') return t('done_handover');
  return (
    phraseOf(step, 'did') ?? (chrome.i18n.getMessage(`done_${tool}`, topicOf(step)) || t('usedTool', toolLabel(tool)))
  );
}

/** Why a step that has ended is not done, in a word or two. */
export function setbackOf({ status, error = '', obstacle }: Step): string | undefined {
  if (status === 'done' || status === 'running') return undefined;
  if (status === 'failed' && obstacle) return t(`setback_${obstacle}`);
  return t((status === 'failed' && SETBACKS[error]) || `step_${status}`);
}
