import { scriptTool } from '../../tools/script-tool.ts';
import type { CallContext } from '../../tools/tool.ts';
import { callOnce } from '../call-once.ts';
import type { NodeExecutor } from '../execution.ts';
import { toolResolver } from './tool.ts';

/** With no `input` of its own, the code gets the workflow's. */
export const executeCode: NodeExecutor<'CODE'> = async ({ config: { input: template, ...script } }, execution) => {
  const { variables, graph, services, scope } = execution;
  const input = template === undefined ? variables.names.input : variables.resolve(template);
  const resolve = toolResolver(graph.workflow, services.tools, scope.run);
  const tool = scriptTool({ ...script, name: 'code', description: 'A CODE node.', inputSchema: {} }, resolve);
  // Arguments are an object, and this input can be any value.
  const wrapped = { ...tool, handler: (_: unknown, context: CallContext) => tool.handler(input, context) };
  return { input, output: await callOnce(execution, wrapped, { input }) };
};
