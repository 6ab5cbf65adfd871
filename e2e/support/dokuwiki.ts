import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');

/** Debian's DokuWiki on loopback, with an empty wiki of its own in which only `ada` may write. */
export async function startDokuWiki(password) {
  const folder = mkdtempSync(join(tmpdir(), 'errand-dokuwiki-'));
  for (const name of DATA_FOLDERS) mkdirSync(join(folder, 'data', name), { recursive: true });
  const files = {
    'prepend.php': `<?php define('DOKU_CONF', '${folder}/');`,
    'local.php': `<?php $conf['savedir'] = '${folder}/data'; $conf['useacl'] = 1; $conf['updatecheck'] = 0; $conf['dnslookups'] = 0;`,
    'acl.auth.php': '* @ALL 1\n* @user 8\n',
    'users.auth.php': `ada:${createHash('md5').update(password).digest('hex')}:Ada:ada@example.test:user\n`,
    'data/pages/start.txt': 'Welcome.',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const settings = ['-d', `auto_prepend_file=${folder}/prepend.php`, '-d', `session.save_path=${folder}`];
  const server = spawn('php', [...settings, '-S', '127.0.0.1:0', '-t', '/usr/share/dokuwiki'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const origin = await new Promise((resolve, reject) => {
    server.stderr.on('data', (text) => /http:\/\/[\d.:]+/.test(text) && resolve(/http:\/\/[\d.:]+/.exec(text)[0]));
    for (const event of ['error', 'exit'])
      server.on(event, () => reject(new Error('DokuWiki did not start. Run npm run test:slow.')));
  });
  return {
    url: `${origin}/doku.php?id=start`,
    read: (path) => readFileSync(join(folder, 'data', path)),
    close() {
      server.kill();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
