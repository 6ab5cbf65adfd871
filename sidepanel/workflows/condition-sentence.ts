import { plain } from '../../shared/call-sentence.ts';
import type { Workflow } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { readComparison } from './comparison.ts';

/** A condition in a few words, or else its CEL. */
export function conditionSentence(condition: string, { inputs }: Workflow): string {
  const read = readComparison(condition);
  if (!read) return condition;
  const { path, test, value } = read;
  const name = path.at(-1) ?? '';
  const title = path.length === 2 && path[0] === 'input' && Object(inputs?.properties?.[name]).title;
  const subject = path.length === 2 && path[0] === 'nodes' ? t('result') : title || name;
  return `${subject} ${t(`compare_${test}`)} ${plain(value)}`.trim();
}
