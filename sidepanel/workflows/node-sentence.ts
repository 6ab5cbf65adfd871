import { phraseOf, plain, quoted } from '../../shared/call-sentence.ts';
import type { NodeType } from '../../shared/workflow.ts';
import { t, toolLabel } from '../i18n.ts';

/** A node that need not be valid, as one in the editor is not. */
export interface DraftNode {
  id: string;
  type: NodeType;
  name?: string;
  config: Record<string, unknown>;
}

/** The field that says what a node is about. */
const TOPICS: Partial<Record<NodeType, string>> = {
  END: 'output',
  SUBGRAPH: 'workflow',
  LLM: 'prompt',
  AGENT: 'goal',
  USER_INTERACTION: 'prompt',
};

export const labelled = (label: string, detail: string): string => (detail ? t('labelled', label, detail) : label);

function callSentence(tool: string, args: object): string {
  const phrase = phraseOf({ tool, args }, 'say');
  // A call that is still being written has gaps, which a phrase would spell out.
  if (phrase && (!phrase.includes('undefined') || JSON.stringify(args).includes('undefined'))) return phrase;
  return labelled(toolLabel(tool), plain(Object.values(args).filter((value) => typeof value !== 'boolean')));
}

export function nodeSentence({ type, config }: DraftNode): string {
  if (type === 'TOOL')
    return config.toolName ? callSentence(String(config.toolName), Object(config.parameters)) : t('newStep');
  if (type === 'VARIABLE' && config.name)
    return t(
      'nodeSets',
      String(config.name),
      typeof config.value === 'string' ? quoted(config.value) : plain(config.expression ?? config.value ?? '…'),
    );
  if (type === 'LOOP_START' && config.over) return t('nodeRepeats', plain(config.over));
  const topic = config[TOPICS[type] ?? ''];
  const text = type === 'SUBGRAPH' ? (Object(topic).name ?? topic) : topic;
  return labelled(t(`node_${type}`), typeof text === 'string' ? plain(text) : '');
}

export const nodeTitle = (node: DraftNode): string => node.name || nodeSentence(node);

/** The number tells apart two steps that do the same. */
export const numberedTitle = (node: DraftNode, position: number): string => `${position + 1}. ${nodeTitle(node)}`;
