// Its native command is quicker than its MCP server, and prints less.
import { execFile } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LOOPBACK_ONLY } from '../../../e2e/support/browser.ts';
import { type Action, BROWSER, type Driver, type Exchange, HEIGHT, lastRef, makeHome, PEERS, WIDTH } from './driver.ts';

const [PROGRAM = ''] = globSync(join(PEERS, '@agent-browser/cli-*/bin/agent-browser*'));

function commandOf(action: Action): string {
  if ('open' in action) return `open ${action.open}`;
  if ('click' in action) return `click @${action.click}`;
  if (action.role === 'checkbox') return `check @${action.fill}`;
  return `${action.role === 'combobox' ? 'select' : 'fill'} @${action.fill} ${JSON.stringify(action.value)}`;
}

export async function startAgentBrowser(): Promise<Driver> {
  const { home, removeHome } = makeHome();
  const env = {
    HOME: home,
    PATH: process.env.PATH,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_SKILLS_DIR: join(PEERS, 'agent-browser/skill-data'),
    AGENT_BROWSER_IDLE_TIMEOUT_MS: '600000',
    AGENT_BROWSER_EXECUTABLE_PATH: BROWSER,
    AGENT_BROWSER_ARGS: `--no-sandbox\n${LOOPBACK_ONLY}`,
  };
  async function run(...args: string[]): Promise<Exchange> {
    const { stdout } = await promisify(execFile)(PROGRAM, args, { env, cwd: home, maxBuffer: Infinity });
    return { sent: `agent-browser ${args.join(' ')}`, shown: stdout };
  }
  await run('set', 'viewport', String(WIDTH), String(HEIGHT));
  const snapshot = () => run('snapshot', '-c');
  // A model that has its command has a shell too.
  async function grep(word: string): Promise<Exchange> {
    const { sent, shown } = await snapshot();
    const lines = shown.split('\n').filter((line) => line.toLowerCase().includes(word.toLowerCase()));
    return { sent: `${sent} | grep -i "${word}"`, shown: lines.join('\n') };
  }
  return {
    name: 'agent-browser',
    waits: false,
    definitions: (await run('skills', 'get', 'core')).shown,
    snapshot,
    act: (actions, observe) => run('batch', '--bail', ...actions.map(commandOf), ...(observe ? ['snapshot -c'] : [])),
    looks: (word) => [...(word ? [() => grep(word)] : []), () => run('snapshot', '-i'), () => run('read'), snapshot],
    waitFor: (text) => run('wait', '--text', text),
    refIn: (shown, [role, name]) => lastRef(shown, `${role} "?${name}.*?ref=(\\w+)`),
    close: () => run('close').then(removeHome),
  };
}
