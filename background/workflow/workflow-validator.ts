import { z } from 'zod';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import type { ScriptTool } from '../../shared/made-tools.ts';
import { parse } from '../../shared/rpc.ts';
import { RESERVED_NAMES, Workflow, type WorkflowNode } from '../../shared/workflow.ts';
import type { Run } from '../runs/run.ts';
import { coerce } from '../tools/coerce.ts';
import { fromJsonSchema } from '../tools/json-schema.ts';
import { analyzeCode } from '../tools/static-analyzer.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { datesAt } from './dates.ts';
import { ToolNodeExecutor, toolResolver } from './nodes/tool.ts';
import { referencesIn } from './templates.ts';
import { nodeError, WorkflowContext } from './workflow-context.ts';

const MAX_DEPTH = 10;

export interface Library {
  workflowNamed(name: string): Workflow | undefined;
  madeToolNamed(name: string, conversationId?: string): Promise<ScriptTool | undefined>;
}

/** Zod's paths count nodes; people know them by id. */
function parseWorkflow(file: unknown): Workflow {
  const { data, error } = Workflow.safeParse(file);
  if (data) return data;
  const problems = error.issues.slice(0, 5).map(({ path, message }) => {
    const id: unknown = path[0] === 'nodes' ? Object(file).nodes?.[path[1] ?? '']?.id : undefined;
    const where = typeof id === 'string' ? [`Node "${id}"`, z.core.toDotPath(path.slice(2))] : [z.core.toDotPath(path)];
    return [...where.filter(Boolean), message].join(': ');
  });
  throw new ValidationError(problems.join('; '));
}

function within<Value>(where: string, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw new ValidationError(`${where}: ${messageOf(error)}`);
  }
}

function variablesOf({ config, nodes }: Workflow): Set<string> {
  const set = nodes.flatMap((node) => {
    if (node.type === 'LOOP_START') return [node.config.as ?? 'item', node.config.indexAs ?? 'index'];
    return node.type === 'VARIABLE' ? node.config.name : [];
  });
  return new Set([...RESERVED_NAMES, ...Object.keys(config?.variables ?? {}), ...set]);
}

/** The input with its defaults, if it fits the workflow's `inputs`. */
export function checkInput({ inputs }: Workflow, given: Record<string, unknown>): Record<string, unknown> {
  if (!inputs) return given;
  const declared = Object.entries(inputs.properties ?? {});
  const stray =
    inputs.properties && !inputs.additionalProperties && Object.keys(given).find((name) => !inputs.properties?.[name]);
  // A misspelt name would otherwise run the workflow on the default value.
  if (stray)
    throw new ValidationError(
      `input: there is no input "${stray}". There are: ${declared.map(([name]) => name).join(', ')}`,
    );
  const defaults = declared.flatMap(([name, field]) =>
    typeof field === 'object' && 'default' in field ? [[name, field.default]] : [],
  );
  const input = { ...Object.fromEntries(defaults), ...Object(coerce(given, { type: 'object', ...inputs })) };
  within('input', () => parse(fromJsonSchema(inputs), input));
  return input;
}

/** Refuses a workflow before anything runs, naming the node and the field. */
export class WorkflowValidator {
  constructor(
    private readonly tools: ToolService,
    private readonly library: Library,
  ) {}

  /** `run` brings the tools that only it has. Returns the workflow with its subgraphs and made tools inside it, so that one hash covers all that it can do. */
  async validate(file: unknown, run?: Run, callers: string[] = []): Promise<Workflow> {
    await this.tools.ready;
    const workflow = parseWorkflow(file);
    if (callers.length >= MAX_DEPTH)
      throw new ValidationError(`Subgraphs call themselves, or nest over ${MAX_DEPTH} deep`);
    const graph = new WorkflowContext(workflow);
    await this.embedMadeTools(workflow, run?.conversationId);
    for (const tool of workflow.tools ?? []) within(`Tool "${tool.name}": code`, () => analyzeCode(tool));
    const variables = variablesOf(workflow);
    for (const node of workflow.nodes) {
      this.#checkEdges(node, graph);
      for (const [field, value] of Object.entries(node.config)) {
        within(`Node "${node.id}": config.${field}`, () => this.#checkField(field, value, graph, variables));
      }
      within(`Node "${node.id}"`, () => this.#checkNode(node, graph, run));
      if (node.type === 'SUBGRAPH') await this.#embedSubgraph(node, [...callers, workflow.name], run);
    }
    return workflow;
  }

  async embedMadeTools(workflow: Workflow, conversationId?: string): Promise<void> {
    const used = workflow.nodes.flatMap((node) => {
      if (node.type === 'CODE') return node.config.tools ?? [];
      return node.type === 'TOOL' ? node.config.toolName : [];
    });
    const names = new Set([...used, ...(workflow.tools ?? []).flatMap(({ tools = [] }) => tools)]);
    for (const name of names) {
      const made = workflow.tools?.some((tool) => tool.name === name)
        ? undefined
        : await this.library.madeToolNamed(name, conversationId);
      if (made) workflow.tools = [...(workflow.tools ?? []), made];
      for (const inner of made?.tools ?? []) names.add(inner);
    }
  }

  #checkEdges({ id, type }: WorkflowNode, graph: WorkflowContext): void {
    const edges = graph.edgesFrom(id);
    if (type === 'END' && edges.length > 0) throw nodeError(id, 'no edge may leave an END');
    if (type !== 'FORK' && edges.filter(({ when }) => when === undefined).length > 1) {
      throw nodeError(id, 'only one of its edges may have no "when". To take several at once, use a FORK');
    }
    for (const { to, when } of edges) {
      if (when !== undefined) within(`Edge "${id}" to "${to}": when`, () => graph.expression(when));
    }
  }

  #checkField(field: string, value: unknown, graph: WorkflowContext, variables: Set<string>): void {
    if (['expression', 'while', 'breakWhen'].includes(field)) graph.expression(String(value));
    else if (!['code', 'workflow', 'outputSchema'].includes(field)) {
      const { inputs, nodes } = graph.workflow;
      const known: Record<string, (key: string) => boolean> = {
        input: (key) => !inputs?.properties || Boolean(inputs.additionalProperties) || key in inputs.properties,
        nodes: (key) => nodes.some(({ id }) => id === key),
        date: (key) => key in datesAt(0),
      };
      for (const path of referencesIn(value)) {
        const [root = '', key] = path.split('.');
        const isKnown = variables.has(root) && (key === undefined || !Object.hasOwn(known, root) || known[root]?.(key));
        if (!isKnown) throw new ValidationError(`Variable not found: ${path}`);
      }
    }
  }

  #checkNode(node: WorkflowNode, graph: WorkflowContext, run?: Run): void {
    const resolve = toolResolver(graph.workflow, this.tools, run);
    if (node.type === 'TOOL') new ToolNodeExecutor(this.tools).validate(node, resolve);
    if (node.type === 'CODE') {
      within('config.code', () => analyzeCode(node.config));
      const missing = node.config.tools?.find((name) => !resolve(name));
      if (missing) throw new ValidationError(`config.tools: Tool not found: ${missing}`);
    }
    if (node.type === 'JOIN' && node.config.joinStrategy === 'SUCCESS_COUNT_THRESHOLD') {
      const branches = graph.edgesFrom(graph.partnerOf(node.id).id).length;
      if (!((node.config.threshold ?? Infinity) <= branches)) {
        throw new ValidationError(`config.threshold: give a number from 1 to ${branches}, the number of branches`);
      }
    }
  }

  async #embedSubgraph({ id, config }: WorkflowNode<'SUBGRAPH'>, callers: string[], run?: Run): Promise<void> {
    const given = config.workflow;
    try {
      const file = typeof given === 'string' ? this.library.workflowNamed(given) : given;
      if (!file) throw new ValidationError(`no saved workflow is called "${given}"`);
      if (file !== given && callers.includes(String(file.name)))
        throw new ValidationError(`"${given}" would call itself`);
      config.workflow = await this.validate(file, run, callers);
    } catch (error) {
      throw nodeError(id, `config.workflow: ${messageOf(error)}`);
    }
  }
}
