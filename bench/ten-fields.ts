// The form that the replay benchmarks fill, and a batch of rows for it.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ERRAND, envAt, HEADLESS } from '../e2e/support/cli.ts';
import { chain, tool } from '../e2e/support/workflows.ts';

export const FIELDS = Array.from({ length: 10 }, (_, index) => `Field ${index}`);
export const FORM = `<form method="post" action="/done">${FIELDS.map((name) => `<p><label>${name} <input name="${name}"></label>`).join('')}<button>Send</button></form>`;

function workflowFor(url: string): object {
  const elements = FIELDS.map((name) => ({ target: { role: 'textbox', name }, value: '{{input.value}}' }));
  return chain([
    tool('open', 'navigate_page', { url }),
    tool('send', 'fill_form', { elements, submit: { name: 'Send' } }, { commit: true, check: { text: 'Thanks' } }),
  ]);
}

/** Yields as each row is done. It runs `errand workflow`, as Playwright would slow each tab of its own browser down. */
export async function* replayRows(
  url: string,
  count: number,
  flags: string[],
): AsyncGenerator<{ row: number; home: string }> {
  const home = mkdtempSync(join(tmpdir(), 'errand-bench-'));
  writeFileSync(join(home, 'replay.json'), JSON.stringify(workflowFor(url)));
  writeFileSync(
    join(home, 'rows.csv'),
    ['value', ...Array.from({ length: count }, (_, index) => `Value ${index}`)].join('\n'),
  );
  const command = ['workflow', 'replay.json', '--rows', 'rows.csv', '--allow', 'app.test', '--yes', ...HEADLESS];
  const child = spawn(process.execPath, [ERRAND, ...command, ...flags], {
    cwd: home,
    env: envAt(home),
  });
  let row = 0;
  for await (const line of createInterface(child.stderr)) if (line.endsWith(': done')) yield { row: ++row, home };
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  if (row < count) throw new Error('A row failed.');
}
