import type { Step } from '../../../shared/entries.ts';
import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import type { Workflow, WorkflowNode } from '../../../shared/workflow.ts';
import type { Run } from '../../runs/run.ts';
import { coerce } from '../../tools/coerce.ts';
import { scriptTool } from '../../tools/script-tool.ts';
import type { Tool } from '../../tools/tool.ts';
import type { ToolService } from '../../tools/tool-service.ts';
import { callOnce, isUnsent } from '../call-once.ts';
import type { Execution, NodeExecutionResult } from '../execution.ts';
import { checkPage, staleLines, withScreenshot } from '../page-check.ts';
import { checkNoRefusal, noteRefusals } from '../refusal-check.ts';
import { referencesIn } from '../templates.ts';

type Resolver = (name: string) => Tool | undefined;

/** Finds a tool among the workflow's own, and then among the registered ones. */
export function toolResolver(workflow: Workflow, tools: ToolService, run?: Run): Resolver {
  const own = new Map(workflow.tools?.map((script) => [script.name, scriptTool(script, (name) => resolve(name))]));
  const resolve: Resolver = (name) => own.get(name) ?? tools.find(name, run);
  return resolve;
}

export class ToolNodeExecutor {
  constructor(private readonly tools: ToolService) {}

  /** What holds a reference is checked when the node runs. */
  validate({ config: { toolName, parameters = {} } }: WorkflowNode<'TOOL'>, resolve: Resolver): void {
    const tool = resolve(toolName);
    if (!tool) throw new ValidationError(`config.toolName: Tool not found: ${toolName}`);
    const issues = tool.schema.safeParse(coerce(parameters, this.tools.listingOf(tool).parameters)).error?.issues ?? [];
    const isCertain = ({ path: [field] }: { path: PropertyKey[] }): boolean =>
      field === undefined || referencesIn(parameters[String(field)]).length === 0;
    const issue = issues.find(isCertain);
    if (issue) {
      throw new ValidationError(
        `${['config.parameters', ...issue.path].join('.')}: Parameter validation failed: ${issue.message}`,
      );
    }
  }

  canExecute({ config }: WorkflowNode<'TOOL'>, execution: Execution): boolean {
    return execution.thread.status === 'RUNNING' && this.#find(config.toolName, execution) !== undefined;
  }

  async doExecute(node: WorkflowNode<'TOOL'>, execution: Execution): Promise<NodeExecutionResult> {
    const { toolName, parameters = {}, check, ...attempts } = node.config;
    const tool = this.canExecute(node, execution) && this.#find(toolName, execution);
    if (!tool) throw new NotFoundError(`Tool not found: ${toolName}`);
    const input = execution.variables.resolve(parameters);
    const isUnread = !(check?.text || attempts.commit) && !execution.graph.mayReadOutput(node.id);
    const startedAt = Date.now();
    let stale: string[] = [];
    const verify = async (step: Step): Promise<void> => {
      if (check?.noRefusal) await checkNoRefusal(step, execution);
      await checkPage(check, step, stale, execution);
    };
    const retry = async (): Promise<unknown> => {
      stale = await staleLines(check, execution);
      await noteRefusals(node, execution);
      const output = await callOnce(execution, tool, input, { ...attempts, isUnread });
      await verify(execution.pending.entries.at(-1) as Step);
      return output;
    };
    const output = await retry()
      .catch((error: unknown) => {
        const { heal } = execution.options;
        if (!heal || !isUnsent(error) || execution.scope.signal.aborted) throw error;
        return heal({ node, error, startedAt, retry, check: verify }, execution);
      })
      .catch(async (error: unknown) => {
        throw execution.services.usesPage(toolName) ? await withScreenshot(error, execution) : error;
      });
    return { input: { toolName, parameters: input }, output };
  }

  #find(name: string, { graph, scope }: Execution): Tool | undefined {
    return toolResolver(graph.workflow, this.tools, scope.run)(name);
  }
}
