/** Records what `show` does in the agent's tab, and drafts a workflow from it. */
export async function record(agent, show) {
  const { conversationId } = await agent.api.startRecording({ tabId: agent.tabId, title: 'Recording' });
  const sees = (text) => agent.event(({ entry }) => entry?.text?.includes(text));
  const { runId } = await sees('\nPage: ');
  await show(sees);
  await agent.api.stop({ runId });
  const { entries } = await agent.ending(conversationId);
  return { entries, ...(await agent.api.draftWorkflow({ conversationId })) };
}
