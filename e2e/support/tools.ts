import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { connectAgent } from './agent.ts';
import { sendJson } from './model.ts';
import { test as base } from './workflow-fixtures.ts';

export { expect } from '@playwright/test';

export const EVERYTHING = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-everything/dist/index.js',
);

/** The reference MCP server takes no host, so this has it listen on loopback, and say on which port. */
const ON_LOOPBACK = `
  const { Server } = await import('node:net');
  const { listen } = Server.prototype;
  Server.prototype.listen = function (port) {
    return listen.call(this, Number(port), '127.0.0.1', () => process.send(this.address().port));
  };
  await import(${JSON.stringify(pathToFileURL(EVERYTHING).href)});`;

export async function startEverything(transport, port = 0) {
  const options = { env: { PORT: String(port) }, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] };
  const child = spawn(process.execPath, ['--input-type=module', '-e', ON_LOOPBACK, 'everything', transport], options);
  const [bound] = await once(child, 'message');
  const close = () => child.kill() && once(child, 'exit');
  return { port: bound, url: `http://127.0.0.1:${bound}/${transport === 'sse' ? 'sse' : 'mcp'}`, close };
}

/** A small MCP server on the test's site. `guard` may answer a request itself, and returns true if it did. */
export function serveMcp(site, tools, guard = () => false) {
  const server = { tools, calls: [] };
  server.url = site.serve(
    (request, response) => {
      if (guard(request, response)) return;
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(request.body);
      if (id === undefined) return response.writeHead(202).end();
      if (method === 'tools/call') server.calls.push(params);
      const results = {
        initialize: {
          protocolVersion: params?.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'test', version: '1' },
        },
        'tools/list': { tools: server.tools.map((tool) => ({ inputSchema: { type: 'object' }, ...tool })) },
        'tools/call': { content: [{ type: 'text', text: 'Called.' }] },
      };
      sendJson(response, 200, { jsonrpc: '2.0', id, result: results[method] ?? {} });
    },
    '/mcp',
    '127.0.0.1',
  );
  return server;
}

export const test = base.extend({
  /** Adds tools as the Tools screen does, and removes them after the test. */
  addTools: async ({ agent, chrome, extensionPage }, use) => {
    await use((file) => agent.api.addTools({ file }));
    const { api } = await connectAgent(chrome, extensionPage);
    const { tools, servers } = await api.listTools();
    for (const { name } of tools.filter(({ kind }) => kind === 'rest')) await api.removeTools({ kind: 'rest', name });
    for (const { name } of servers) await api.removeTools({ kind: 'mcp', name });
  },
});
