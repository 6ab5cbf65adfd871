import { sentenceOf } from '../../shared/call-sentence.ts';
import type { WorkflowNode } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';

export function nodeSentence({ type, config }: WorkflowNode): string {
  return type === 'TOOL' ? sentenceOf({ tool: config.toolName, args: config.parameters }) : t(`node_${type}`);
}
