import { resolve } from 'node:path';
import { registerHost } from '../bridge/register-host.ts';
import { EXTENSION_DIR } from '../paths.ts';

export function connectCommand({ profile }: { profile?: string }): void {
  const places = registerHost(profile && resolve(profile)).map(({ name, place }) => `  ${name.padEnd(9)}${place}`);
  console.log(`Registered the native host:
${places.join('\n')}

Next:
  1. On chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
     ${EXTENSION_DIR}
  2. Open Errand's side panel.
  3. Add --attach to "errand run" or "errand mcp", and pair it in the panel.`);
}
