import { ERRAND, HEADLESS } from '../../../e2e/support/cli.ts';
import { DEBUGGING_PORT, endpointIn } from '../../debugging-port.ts';
import { connect, type Driver, type Exchange, HEIGHT, inOrder, lastRef, partsOf, WIDTH } from './driver.ts';

export interface ErrandDriver extends Driver {
  call(tool: string, input?: object): Promise<Exchange>;
  /** The debugging address of its browser. */
  endpoint(): string;
}

export async function startErrand({ isLean = true } = {}): Promise<ErrandDriver> {
  const flags = ['--allow', '*', '--yes', '--viewport', `${WIDTH}x${HEIGHT}`, DEBUGGING_PORT];
  const { call, home, ...server } = await connect(() => [
    ERRAND,
    'mcp',
    ...HEADLESS,
    ...flags,
    ...(isLean ? ['--lean'] : []),
  ]);
  const snapshot = () => call('take_snapshot', { scope: 'page' });
  return {
    ...server,
    name: 'Errand',
    waits: true,
    call,
    snapshot,
    act(actions) {
      const { url, fills, click } = partsOf(actions);
      if (url) return call('navigate_page', { url });
      const elements = fills.map(({ fill, value }) => ({ uid: fill, value }));
      return elements.length > 0 ? call('fill_form', { elements, submit: click }) : call('click', { uid: click });
    },
    looks: (text) => [...(text ? [() => call('find', { text })] : []), snapshot],
    waitFor: (text) => inOrder([() => call('load_tools', { names: ['wait_for'] }), () => call('wait_for', { text })]),
    refIn: (shown, [role, name]) =>
      lastRef(shown, `\\[(\\d+)(?:\\] ${role} "| ${role === 'link' ? '' : `${role} ?`})${name}`),
    endpoint: () => endpointIn(home),
  };
}
