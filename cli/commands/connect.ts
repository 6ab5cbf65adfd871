import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { registerHost } from '../bridge/register-host.ts';
import { EXTENSION_DIR, HOME, NAMED_TOOLS_FILE } from '../paths.ts';

async function nameToolsFile(path: string | false): Promise<void> {
  if (!path) return rmSync(NAMED_TOOLS_FILE, { force: true });
  const { readToolsFile } = await import('../bridge/tool-programs.ts');
  readToolsFile(path);
  mkdirSync(HOME, { recursive: true, mode: 0o700 });
  writeFileSync(NAMED_TOOLS_FILE, resolve(path));
  console.log(`Your browser gets the tools of ${resolve(path)} from its next start.`);
}

export async function connectCommand({ profile, tools }: { profile?: string; tools?: string | false }): Promise<void> {
  if (tools !== undefined) await nameToolsFile(tools);
  const places = registerHost(profile && resolve(profile)).map(({ name, place }) => `  ${name.padEnd(9)}${place}`);
  console.log(`Registered the native host:
${places.join('\n')}

Next:
  1. On chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
     ${EXTENSION_DIR}
  2. Open Errand's side panel.
  3. Add --attach to "errand run" or "errand mcp", and pair it in the panel.`);
}
