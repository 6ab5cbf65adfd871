// Runs a tool round trip through the built extension against a real llama-server and a real Ollama.
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import which from 'which';
import { messageOf } from '../shared/errors.ts';

const USAGE = `Usage: npm run test:models -- [MODEL.gguf] [--modelfile FILE] [--llama URL] [--ollama URL]
With a model file, llama-server and ollama are started from PATH. A URL names a server that is running already.`;
const START_TIMEOUT_MS = 120_000;

const scratch = mkdtempSync(join(tmpdir(), 'errand-models-'));
const started: ChildProcess[] = [];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function start(program: string, args: string[], readyUrl: string, env = process.env): Promise<void> {
  const child = spawn(which.sync(program), args, { env, stdio: 'ignore' });
  started.push(child);
  for (const end = Date.now() + START_TIMEOUT_MS; Date.now() < end && child.exitCode === null; await sleep(200)) {
    if ((await fetch(readyUrl).catch(() => undefined))?.ok) return;
  }
  throw new Error(`${program} did not start. Run it by hand to see why: ${program} ${args.join(' ')}`);
}

async function startLlama(file: string): Promise<string> {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  await start(
    'llama-server',
    ['-m', file, '--host', '127.0.0.1', '--port', port, '--offline', '--jinja'],
    `${url}/health`,
  );
  return url;
}

async function startOllama(file: string, modelfile?: string): Promise<string> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { ...process.env, OLLAMA_HOST: url, OLLAMA_MODELS: join(scratch, 'models'), OLLAMA_NO_CLOUD: '1' };
  await start('ollama', ['serve'], url, env);
  const rest = modelfile ? readFileSync(modelfile, 'utf8').replace(/^FROM .*$/m, '') : '';
  writeFileSync(join(scratch, 'Modelfile'), `FROM ${file}\n${rest}`);
  execFileSync('ollama', ['create', 'errand-test', '-f', join(scratch, 'Modelfile')], { env, stdio: 'pipe' });
  return url;
}

try {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { llama: text, ollama: text, modelfile: text },
  });
  const file = positionals[0] && resolve(process.env.INIT_CWD ?? '', positionals[0]);
  const servers = [
    {
      label: 'llama-server',
      provider: 'openai-compatible',
      baseUrl: values.llama ?? (file && (await startLlama(file))),
    },
    {
      label: 'Ollama',
      provider: 'ollama',
      baseUrl: values.ollama ?? (file && (await startOllama(file, values.modelfile))),
    },
  ].filter(({ baseUrl }) => baseUrl);
  if (servers.length === 0) throw new Error(USAGE);
  const env = { ...process.env, ERRAND_TEST_SERVERS: JSON.stringify(servers) };
  process.exitCode =
    spawnSync('npx playwright test --project=models', { env, stdio: 'inherit', shell: true }).status ?? 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
} finally {
  for (const child of started) child.kill();
  rmSync(scratch, { recursive: true, force: true });
}
