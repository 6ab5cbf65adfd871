import type { NodeExecutor } from '../execution.ts';

export const handleForkNode: NodeExecutor<'FORK'> = (node, execution, coordinator) => {
  const childThreadIds = coordinator.fork(node, execution).map(({ thread }) => thread.id);
  execution.thread.metadata.childThreadIds = childThreadIds;
  const forkId = node.config.forkId ?? node.id;
  return { output: { forkId, childThreadIds }, next: execution.graph.partnerOf(node.id).id };
};

/** Afterwards, the nodes of the branches that completed can be read as the parent's own. */
export const handleJoinNode: NodeExecutor<'JOIN'> = async (node, execution, coordinator) => {
  const children = await coordinator.join(node, execution);
  for (const { variables } of children.filter(({ thread }) => thread.status === 'COMPLETED')) {
    for (const [nodeId, output] of Object.entries(variables.outputs()))
      execution.variables.set('nodes', nodeId, output);
  }
  const branches = children.map(({ thread: { status, output, error } }) => ({ status, output, error: error?.message }));
  return { output: JSON.parse(JSON.stringify({ joinId: node.config.joinId ?? node.id, branches })) };
};
