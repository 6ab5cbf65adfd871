import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** A screen of its own, with a window manager, for tests that need real windows and real keys. Linux only. */
export async function startDisplay() {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(xvfb.stdout, 'data');
  const DISPLAY = `:${String(number).trim()}`;
  const openbox = spawn('openbox', ['--startup', 'echo ready'], {
    env: { ...process.env, DISPLAY },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(openbox.stdout, 'data');
  return {
    DISPLAY,
    close() {
      openbox.kill();
      xvfb.kill();
    },
  };
}
