// A way for a benchmark to look into the browser that a command has started.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const DEBUGGING_PORT = '--browser-arg=--remote-debugging-port=0';

export const endpointIn = (home: string): string =>
  `http://127.0.0.1:${Number.parseInt(readFileSync(join(home, '.errand/profile/DevToolsActivePort'), 'utf8'), 10)}`;
