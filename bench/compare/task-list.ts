import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'vite';
import { startTiddlyWiki } from '../../e2e/support/tiddlywiki.ts';
import { ACCOUNT } from '../../examples/practice-site/account.ts';
import { startPracticeSite } from '../../examples/practice-site/server.ts';
import type { Control } from './drivers/driver.ts';
import type { SavedPage } from './saved-pages.ts';
import type { Task, Turn } from './tasks.ts';

const link = (name: string): Control => ['link', name];
const button = (name: string): Control => ['button', name];
const box = (name: string): Control => ['textbox', name];

async function serveReactApp(site): Promise<string> {
  const input = `${import.meta.dirname}/../../e2e/browser/react-app.jsx`;
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rollupOptions: { input } },
  });
  site.serve((_, response) => response.setHeader('content-type', 'text/javascript').end(output[0].code), '/app.js');
  site.serve((_, response) => setTimeout(() => response.end('Here'), 300), '/slow');
  return site.serve('<div id=root></div><script type=module src=/app.js></script>', '/react');
}

/** Each task takes a tag, which keeps the tool sets' entries apart. */
export async function startTasks(
  site,
  pages: SavedPage[],
): Promise<{ list: ((tag: string) => Task)[]; close(): void }> {
  const [shop, wiki, app] = await Promise.all([startPracticeSite(), startTiddlyWiki(), serveReactApp(site)]);
  const bySize = pages.toSorted((a, b) => a.bytes - b.bytes);
  const [middling, largest] = [bySize[bySize.length >> 1], bySize.at(-1)];
  const signIn: Turn[] = [
    { open: `${shop.url}/sign-in` },
    {
      fill: [
        [box('User name'), ACCOUNT.user],
        [box('Password'), ACCOUNT.password],
      ],
      click: button('Sign in'),
    },
  ];
  site.serve('<h1>You are subscribed</h1>', '/subscribe');
  const list: ((tag: string) => Task)[] = [
    (tag) => ({
      name: 'Add a contact',
      request:
        'Add Ada Lovelace, ada@example.com, of London in the United Kingdom, to the contacts, with the newsletter.',
      turns: [
        { open: `${shop.url}/contacts` },
        { click: link('New contact') },
        {
          fill: [
            [box('First name'), 'Ada'],
            [box('Last name'), `Lovelace ${tag}`],
            [box('Email'), 'ada@example.com'],
            [box('City'), 'London'],
            [['combobox', 'Country'], 'United Kingdom'],
            [['checkbox', 'Newsletter'], 'true'],
          ],
          click: button('Save contact'),
          reads: 'Saved Ada',
        },
      ],
      isDone: () =>
        shop.state.contacts.some((one) => one.lastName === `Lovelace ${tag}` && one.newsletter && one.country),
    }),
    () => ({
      name: 'Search a catalogue',
      request: 'What does the Copper Kettle cost?',
      turns: [
        { open: shop.url },
        { click: link('Products') },
        { fill: [[['searchbox', 'Search products'], 'Copper Kettle']], click: button('Search'), reads: 'P118' },
      ],
    }),
    () => ({
      name: 'Read five pages of results',
      request: 'Which product is the cheapest?',
      turns: [
        { open: `${shop.url}/products`, reads: 'Page 1 of 5' },
        ...[2, 3, 4, 5].map((page) => ({ click: link('Next'), reads: `Page ${page} of 5` })),
      ],
    }),
    (tag) => ({
      name: 'Sign in and answer a message',
      request: 'Sign in, and tell the sender of the kettle question that we have six.',
      turns: [
        ...signIn,
        { click: link('Is the Copper Kettle'), reads: 'We would like six' },
        { fill: [[box('Reply'), `We have six. ${tag}`]], click: button('Send reply'), reads: 'You replied' },
      ],
      isDone: () => shop.state.messages[1].replies.includes(`We have six. ${tag}`),
    }),
    () => ({
      name: 'Search a React app',
      request: 'Look up tea.',
      turns: [{ open: app }, { fill: [[box('Query'), 'tea']], reads: 'Here, then Here' }],
    }),
    (tag) => ({
      name: 'Write a note in TiddlyWiki',
      request: 'Write a tiddler that says "Quinces".',
      turns: [
        { open: wiki.url },
        { click: button('(?:Create a )?new tiddler') },
        { fill: [[box('Type the text'), `Quinces ${tag}`]], click: button('Confirm changes'), reads: `Quinces ${tag}` },
      ],
      async isDone() {
        // The wiki saves a moment later.
        await sleep(2000);
        const titles = ['', ...Array.from({ length: 9 }, (_, index) => ` ${index + 1}`)].map(
          (end) => `New Tiddler${end}`,
        );
        return (await Promise.all(titles.map(wiki.textOf))).includes(`Quinces ${tag}`);
      },
    }),
    () => ({
      name: 'Find a note in TiddlyWiki',
      request: 'Open the first note about quinces.',
      turns: [
        { open: wiki.url },
        { fill: [[['searchbox', ''], 'Quinces']] },
        { click: link('New Tiddler(?! )'), reads: 'Quinces A' },
      ],
    }),
    () => ({
      name: 'Look up a fact in the largest saved page',
      request: 'What is the reference number on this page?',
      turns: [
        { open: largest.withMarkup('<p>Reference number: KX-4417.</p>'), search: 'reference number', reads: 'KX-4417' },
      ],
    }),
    (tag) => ({
      name: 'Subscribe at the foot of a saved page',
      request: 'Subscribe ada@example.com to the weekly digest.',
      turns: [
        {
          open: middling.withMarkup(`<form method=post action=/subscribe><label>Address for the weekly digest
            <input name=address></label><button>Get the weekly digest</button></form>`),
          search: 'weekly digest',
        },
        {
          fill: [[box('Address for'), `ada${tag}@example.com`]],
          click: button('Get the weekly'),
          reads: 'You are subscribed',
        },
      ],
      isDone: () => site.requests.some(({ body }) => body.includes(`ada${tag}%40`)),
    }),
    () => ({
      name: 'Press a button three times on a saved page',
      request: 'Press "Count up" until it has counted to three.',
      turns: [
        { open: middling.withCounter(), search: 'Count up' },
        ...[1, 2, 3].map(
          (count): Turn => ({ click: button('Count up'), keeps: true, search: 'Counted', reads: `Counted ${count}` }),
        ),
      ],
    }),
  ];
  return { list, close: () => [shop, wiki].forEach((server) => void server.close()) };
}
