export const tool = (id, toolName, parameters, more) => ({
  id,
  type: 'TOOL',
  config: { toolName, parameters, ...more },
});
export const node = (id, type, config) => ({ id, type, config });

/** `links` is like "start>a a>end", and `when` holds the conditions by link. START and END are added. */
export function graph(nodes, links, { when = {}, output, ...rest } = {}) {
  const edges = links.split(' ').flatMap((path) => {
    const ids = path.split('>');
    return ids.slice(1).map((to, index) => ({ from: ids[index], to, when: when[`${ids[index]}>${to}`] }));
  });
  const all = [node('start', 'START'), ...nodes, node('end', 'END', { output })];
  return JSON.parse(
    JSON.stringify({ format: 1, name: `Test ${crypto.randomUUID().slice(0, 8)}`, nodes: all, edges, ...rest }),
  );
}

/** The nodes one after another. */
export function chain(nodes, options) {
  return graph(nodes, ['start', ...nodes.map(({ id }) => id), 'end'].join('>'), options);
}
