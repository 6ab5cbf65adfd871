// Runs the built `errand` command. Its browser has none of Playwright's masking of dialogs, visibility and downloads.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { playwrightFolder } from '../../cli/browser/find-browser.ts';
import { test as base, expect } from './agent.ts';
import { LOOPBACK_ONLY } from './browser.ts';

export { expect };

export const ERRAND = resolve(import.meta.dirname, '../../dist-cli/errand.js');
export const HEADLESS = ['--headless', `--browser-arg=${LOOPBACK_ONLY}`];

/** For a command in a home of its own, which must still find the browser that Playwright put in the real one. */
export const envAt = (home) => ({ PATH: process.env.PATH, HOME: home, PLAYWRIGHT_BROWSERS_PATH: playwrightFolder() });

export const modelFlags = ({ config }) => ['--base-url', config.baseUrl, '--model', config.model];

/** The processes whose command line names a path, as `{pid, command}`. */
export function processesOf(path) {
  const lines = execFileSync('ps', ['-Aww', '-o', 'pid=,command='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(path)).map((line) => ({ pid: Number.parseInt(line, 10), command: line }));
}

export function killBrowserIn(home) {
  process.kill(
    processesOf(`--user-data-dir=${home}`).find(({ command }) => !command.includes('--type=')).pid,
    'SIGKILL',
  );
}

/** `output` grows as the program writes, and `exited` resolves to it with the exit `code`. */
export function startProgram(command, args, options) {
  const child = spawn(command, args, options);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  return { child, output, exited: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const test = base.extend({
  /** The command's home directory, and so its default profile. No browser may outlive the test in it. */
  home: async ({ browserName: _ }, use) => {
    const home = realpathSync(mkdtempSync(join(tmpdir(), 'errand-home-')));
    await use(home);
    await expect.poll(() => processesOf(`--user-data-dir=${home}`)).toEqual([]);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },

  env: async ({ home }, use) => use(envAt(home)),

  errand: async ({ env }, use) => {
    const started = [];
    await use((args, extraEnv = {}) => {
      started.push(startProgram(process.execPath, [ERRAND, ...args], { env: { ...env, ...extraEnv } }));
      return started.at(-1);
    });
    for (const { child } of started) child.kill();
    await Promise.all(started.map(({ exited }) => exited));
  },

  /** Connects the official client to `errand mcp`. `call` resolves to a result's text, or rejects with it. */
  openMcp: async ({ env }, use) => {
    const clients = [];
    await use(
      async (
        flags = [...HEADLESS, '--allow', '*', '--yes'],
        { name = 'Test client', extraEnv = {}, sdk = { Client, StdioClientTransport }, options = {} } = {},
      ) => {
        const client = new sdk.Client({ name, version: '1.0.0' }, options);
        clients.push(client);
        const args = [ERRAND, 'mcp', ...flags];
        await client.connect(
          new sdk.StdioClientTransport({
            command: process.execPath,
            args,
            env: { ...env, ...extraEnv },
            stderr: 'ignore',
          }),
        );
        const attempt = async (tool, input = {}, ...rest) => {
          const result = await client.callTool({ name: tool, arguments: input }, ...rest);
          return { ...result, text: result.content[0].text };
        };
        const call = async (tool, input) => {
          const { isError, text } = await attempt(tool, input);
          if (isError) throw new Error(text);
          return text;
        };
        return { client, attempt, call };
      },
    );
    await Promise.all(clients.map((client) => client.close()));
  },
});
