import { ExecutionError, ValidationError } from '../../../shared/errors.ts';
import type { WorkflowNode } from '../../../shared/workflow.ts';
import type { Execution, NodeExecutionResult, NodeExecutor } from '../execution.ts';

const MAX_WHILE_ITERATIONS = 10_000;

/** Sets the loop's variables for round `index`. Returns false if there is no such round. */
function beginRound(
  { id, config }: WorkflowNode<'LOOP_START'>,
  index: number,
  { variables, graph }: Execution,
): boolean {
  const list = variables.get('own', `list ${id}`) as unknown[] | undefined;
  if (list && index >= list.length) return false;
  variables.set('own', `round ${id}`, index);
  variables.set('variables', config.indexAs ?? 'index', index);
  if (list) variables.set('variables', config.as ?? 'item', list[index]);
  if (config.while !== undefined && !graph.expression(config.while).holds(variables.names)) return false;
  const { maxIterations = list ? Infinity : MAX_WHILE_ITERATIONS } = config;
  if (index >= maxIterations)
    throw new ExecutionError(`The loop "${id}" is not done after ${maxIterations} rounds (maxIterations).`);
  return true;
}

/** Puts back what an outer loop had under the same names, and returns what the rounds collected. */
function finish({ id }: WorkflowNode<'LOOP_START'>, rounds: number, { variables }: Execution): unknown[] {
  const take = (name: string): unknown => {
    const value = variables.get('own', name);
    if (value !== undefined) variables.set('own', name, undefined);
    return value;
  };
  take(`list ${id}`);
  for (const [name, value] of Object.entries(take(`outer ${id}`) ?? {})) variables.set('variables', name, value);
  return Array.from({ length: rounds }, (_, index) => take(`collected ${id} ${index}`)).filter(
    (value) => value !== undefined,
  );
}

export const executeLoopStart: NodeExecutor<'LOOP_START'> = (node, execution): NodeExecutionResult => {
  const { id, config } = node;
  const { variables, graph } = execution;
  const list = config.over === undefined ? undefined : variables.resolve(config.over);
  if (list !== undefined && !Array.isArray(list)) {
    throw new ValidationError(`config.over must be a list, and is ${JSON.stringify(list).slice(0, 80)}`);
  }
  const shadowed = [config.as ?? 'item', config.indexAs ?? 'index'].filter(
    (name) => variables.names[name] !== undefined,
  );
  variables.set('own', `outer ${id}`, Object.fromEntries(shadowed.map((name) => [name, variables.names[name]])));
  variables.set('own', `list ${id}`, list);
  if (beginRound(node, 0, execution)) return { output: list?.length };
  const end = graph.partnerOf(id);
  variables.set('nodes', end.id, finish(node, 0, execution));
  return { output: 0, routeFrom: end.id };
};

/** Each round's value is stored by itself, so that a late round costs no more than an early one. */
export const executeLoopEnd: NodeExecutor<'LOOP_END'> = ({ id, config }, execution): NodeExecutionResult => {
  const { variables, graph } = execution;
  const start = graph.partnerOf<'LOOP_START'>(id);
  const index = Number(variables.get('own', `round ${start.id}`));
  if (config.collect !== undefined)
    variables.set('own', `collected ${start.id} ${index}`, variables.resolve(config.collect));
  const breaks = config.breakWhen !== undefined && graph.expression(config.breakWhen).holds(variables.names);
  if (!breaks && beginRound(start, index + 1, execution)) return { routeFrom: start.id };
  return { output: finish(start, index + 1, execution) };
};
