// What the user is shown, and agrees to, when they approve a workflow.
import { sentenceOf } from '../../shared/call-sentence.ts';
import type { Question } from '../../shared/questions.ts';
import { parseSite, siteOf } from '../../shared/sites.ts';
import type { Workflow, WorkflowNode } from '../../shared/workflow.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { toolResolver } from './nodes/tool.ts';

type Approval = Extract<Question, { kind: 'workflow' }>;

/** The hosts that are written out in `url` fields. One that comes from a reference is asked for when it is reached. */
function sitesIn(value: unknown, field = ''): string[] {
  if (value && typeof value === 'object') return Object.entries(value).flatMap(([key, inner]) => sitesIn(inner, key));
  const origin = field === 'url' ? /^https?:\/\/[^/?#{}]+(?=[/?#]|$)/i.exec(String(value))?.[0] : undefined;
  return [siteOf(origin ?? '') ?? []].flat();
}

function reachOf(node: WorkflowNode, workflow: Workflow, tools: ToolService): Partial<Approval> {
  if (node.type === 'SUBGRAPH') return approvalOf(node.config.workflow as Workflow, tools);
  if (node.type === 'CODE') {
    const { tools: declared = [], sites = [] } = node.config;
    const reach = [...declared, ...sites].join(', ');
    return {
      sites: sites.flatMap((site) => parseSite(site) ?? []),
      steps: reach ? [chrome.i18n.getMessage('say_code', reach)] : [],
    };
  }
  if (node.type !== 'TOOL') return {};
  const { toolName: tool, parameters: args, commit } = node.config;
  const writes = commit || toolResolver(workflow, tools)(tool)?.effect === 'write';
  return { sites: sitesIn(args), steps: writes ? [sentenceOf({ tool, args })] : [] };
}

export function approvalOf(workflow: Workflow, tools: ToolService): Approval {
  const reaches = workflow.nodes.map((node) => reachOf(node, workflow, tools));
  const ofTools = (workflow.tools ?? []).flatMap(({ sites = [] }) => sites.flatMap((site) => parseSite(site) ?? []));
  return {
    kind: 'workflow',
    name: workflow.name,
    sites: [...new Set([...reaches.flatMap(({ sites = [] }) => sites), ...ofTools])],
    steps: reaches.flatMap(({ steps = [] }) => steps),
  };
}
