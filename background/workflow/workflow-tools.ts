// Workflows as tools: each saved one can be called, and a model can read and write them.

import { z } from 'zod';
import { say } from '../../shared/call-sentence.ts';
import { commandOf } from '../../shared/command-name.ts';
import { NODE_CONFIGS, type SavedWorkflow } from '../../shared/workflow.ts';
import { declaredBy } from '../tools/json-schema.ts';
import { outputOf } from '../tools/results.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import { outcomeOf, type WorkflowService } from './workflow-service.ts';

const FORMAT = `A workflow is {format: 1, name, description?, inputs?: JSON Schema, nodes: [{id, type, config}], edges: [{from, to, when?: CEL}]}.
It has one START and an END. An edge with no "when" is the default. {{input.x}}, {{nodes.ID}}, {{variable}} and {{date.today}} are filled in.
Give a page's controls as target: {role, name}, never as uids. The config of each type:`;

function describeFormat(): string {
  const fields = (shape: Record<string, z.ZodType>): string[] =>
    Object.entries(shape).map(([name, field]) => (field.safeParse(undefined).success ? `${name}?` : name));
  return [
    FORMAT,
    ...Object.entries(NODE_CONFIGS).map(([type, { shape }]) => `${type} {${fields(shape).join(', ')}}`),
  ].join('\n');
}

/** Tool names are ASCII, so a name in another script is told apart by its id. */
function toolNameOf({ id, workflow }: SavedWorkflow): string {
  const name = commandOf(workflow.name).replaceAll('-', '_');
  return `workflow__${/^\w{1,50}$/.test(name) ? name : `${name.replace(/\W/g, '').slice(0, 40)}_${id.slice(0, 6)}`}`;
}

/** It runs under its caller's grants, and asks before commits: the caller chose the input, and the user did not. */
function asTool(saved: SavedWorkflow, { executor }: WorkflowService): Tool {
  const { name, description = '', inputs = {} } = saved.workflow;
  const { properties = {}, required = [] } = inputs;
  const withoutDefault = required.filter((input) => !('default' in Object(properties[input])));
  return {
    name: toolNameOf(saved),
    description: `Runs the saved workflow "${name}". ${description}`.trim(),
    ...declaredBy({ ...inputs, required: withoutDefault }),
    kind: 'workflow',
    effect: 'write',
    onDemand: true,
    dispatches: true,
    timeoutMs: Infinity,
    async handler(input, scope) {
      const result = await executor.execute(saved.workflow, { scope, input: Object(input), approved: false });
      if (result.status === 'PAUSED') await executor.cancel(result.threadId);
      if (!result.success) throw Object.assign(new Error(outcomeOf(result).text), { name: result.error?.name });
      return { ...outputOf(result.output ?? 'Done.'), fingerprint: result.threadId };
    },
  };
}

export function offerWorkflowsAsTools(workflows: WorkflowService): void {
  const { library, services } = workflows;
  let offered: Tool[] = [];
  library.onChange(() => {
    services.tools.unregister(...offered);
    offered = library.all().map((saved) => asTool(saved, workflows));
    services.tools.register(...offered);
  });

  const getWorkflow = defineTool({
    name: 'get_workflow',
    description: 'Read a saved workflow. With no name, list them and explain the format for save_workflow.',
    effect: 'read',
    onDemand: true,
    schema: z.strictObject({ name: z.string().optional() }),
    async handler({ name }) {
      if (name) return outputOf(library.get(name).workflow);
      const names = library.all().map(({ workflow }) => workflow.name);
      return { text: `Saved: ${JSON.stringify(names)}\n${describeFormat()}` };
    },
  });

  const saveWorkflow = defineTool({
    name: 'save_workflow',
    description: 'Save a workflow, or a new version of the one with its name. get_workflow explains the format.',
    effect: 'idempotent',
    onDemand: true,
    dispatches: true,
    schema: z.strictObject({ workflow: z.record(z.string(), z.unknown()) }),
    async handler({ workflow: file }, { dispatch, run }) {
      // The conversation's own made tools must go into the file, as they do not outlast it.
      const { name, nodes, tools } = await workflows.validate(file, run);
      const before = library.find(name);
      const values = nodes.map(({ id, type, config }) => ({ label: `${id} (${type})`, value: JSON.stringify(config) }));
      const action = `${before ? 'Replace' : 'Save'} the workflow "${name}"`;
      await dispatch({
        access: 'act',
        action,
        shown: say(before ? 'replaceWorkflow' : 'saveWorkflow', name),
        commit: { control: action, values },
      });
      const saved = await workflows.save({ ...file, tools }, before?.id);
      const tool = toolNameOf(saved);
      return {
        text: `Saved version ${saved.workflow.version}. It runs as /${commandOf(name)}, or as ${tool}.`,
        data: { loaded: [tool] },
      };
    },
  });
  services.tools.register(getWorkflow, saveWorkflow);
}
