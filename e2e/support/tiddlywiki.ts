import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { call, uidIn } from './model.ts';

/** A new, empty TiddlyWiki on its own server. */
export async function startTiddlyWiki() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-wiki-'));
  const info = {
    plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'],
    themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
  };
  writeFileSync(join(folder, 'tiddlywiki.info'), JSON.stringify(info));
  const program = createRequire(import.meta.url).resolve('tiddlywiki/tiddlywiki.js');
  const server = spawn(process.execPath, [program, folder, '--listen', 'port=0', 'host=127.0.0.1']);
  const url = await new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => /http:\/\/[\d.:]+/.test(text) && resolve(/http:\/\/[\d.:]+/.exec(text)[0]));
    server.on('exit', () => reject(new Error('TiddlyWiki did not start.')));
  });
  return {
    url,
    async textOf(title) {
      const response = await fetch(`${url}/recipes/default/tiddlers/${encodeURIComponent(title)}`);
      return response.ok ? (await response.json()).text : undefined;
    },
    close() {
      server.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The turns of a model that writes a tiddler, saves it and searches for it, knowing only what it has been shown. */
export function writeTiddler(title, text, word) {
  return [
    ({ seen }) => call('click', { uid: uidIn(seen, /^button .*new tiddler/i) }),
    ({ news }) =>
      call('fill_form', {
        elements: [
          { uid: uidIn(news, /^textbox.*New Tiddler/), value: title },
          { uid: uidIn(news, /^textbox.*Type the text/), value: text },
        ],
        submit: uidIn(news, /^button (ok|Confirm)/),
      }),
    ({ seen }) => call('fill', { uid: uidIn(seen, /^searchbox/), value: word }),
    ({ news }) => `Found it: ${/\d+ match(es)?/.exec(news)[0]}, with uid ${uidIn(news, new RegExp(`^${title}`))}.`,
  ];
}
