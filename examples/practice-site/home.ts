import { html } from './html.ts';
import type { Routes } from './route.ts';

const IDEAS = [
  ['/contacts', 'Contacts', 'Add Ada Lovelace, ada@example.com, from London, to the contacts.'],
  ['/products', 'Products', 'Which kitchen products cost under $30 and are in stock?'],
  ['/inbox', 'Inbox', 'Sign in, and answer the question about the kettle from the catalogue.'],
];

export const homeRoutes: Routes = {
  'GET /': () => ({
    title: 'A place to try Errand',
    content: html`<p>Open the side panel with <kbd>Ctrl+Shift+E</kbd> (<kbd>⌘⇧E</kbd> on a Mac), choose a model, and ask for one of these.</p>
      <div class="ideas">
        ${IDEAS.map(([path, name, task]) => html`<section class="card"><h2><a href="${path}">${name}</a></h2><p>${task}</p></section>`)}
      </div>
      <p class="hint">Nothing here is real, and it is forgotten when the server stops. <a href="/api/state">See the data as JSON</a>.</p>`,
  }),
};
