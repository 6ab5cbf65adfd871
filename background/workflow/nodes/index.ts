import type { NodeType } from '../../../shared/workflow.ts';
import type { NodeExecutor } from '../execution.ts';
import { executeAgent } from './agent.ts';
import { executeCode } from './code.ts';
import { handleForkNode, handleJoinNode } from './fork.ts';
import { executeLlm } from './llm.ts';
import { executeLoopEnd, executeLoopStart } from './loop.ts';
import { ToolNodeExecutor } from './tool.ts';
import { executeUserInteraction } from './user-interaction.ts';

export const nodeExecutors: { [Type in NodeType]: NodeExecutor<Type> } = {
  START: (_, { variables }) => ({ output: variables.names.input }),
  END: ({ config }, { variables }) => ({ output: variables.resolve(config.output) }),
  // Its edges do the routing.
  ROUTE: () => ({}),
  VARIABLE({ config: { name, value, expression } }, { variables, graph }) {
    const output =
      expression === undefined ? variables.resolve(value) : graph.expression(expression).value(variables.names);
    variables.set('variables', name, output);
    return { output };
  },
  TOOL: (node, execution) => new ToolNodeExecutor(execution.services.tools).doExecute(node, execution),
  FORK: handleForkNode,
  JOIN: handleJoinNode,
  SUBGRAPH: (node, execution, coordinator) => coordinator.call(node, execution),
  LOOP_START: executeLoopStart,
  LOOP_END: executeLoopEnd,
  LLM: executeLlm,
  AGENT: executeAgent,
  CODE: executeCode,
  USER_INTERACTION: executeUserInteraction,
};
