import { testRoutesThrough } from './ways.ts';

for (const way of [
  'no guard',
  'an MCP client',
  'a made tool',
  'an AGENT node',
  'a schedule',
  'a workflow that a model calls',
]) {
  testRoutesThrough(way);
}
