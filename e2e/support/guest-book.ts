import { chain, tool } from './workflows.ts';

export const guestForm = (verb) => `<title>Guests</title><form method="post" action="/add">
  <label>Name <input name="name"></label><label>Room <input name="room"></label><button>${verb}</button></form>`;

/** A form whose server keeps `names`, and answers "Welcome" unless `answer` says otherwise. */
export function guestBook(site) {
  const book = { names: [], url: site.serve(guestForm('Add')), answer: () => 'Welcome' };
  site.serve(async ({ body }, response) => {
    const name = new URLSearchParams(`${body}`).get('name');
    book.names.push(name);
    response.end(await book.answer(name));
  }, '/add');
  return book;
}

export const addGuest = (url, ...first) =>
  chain(
    [
      ...first,
      tool('open', 'navigate_page', { url }),
      tool('name', 'fill', { target: { name: 'Name' }, value: '{{input.name}}' }),
      tool('add', 'click', { target: { role: 'button', name: 'Add' } }, { commit: true, check: { url: '/add' } }),
    ],
    {
      name: 'Add guest',
      inputs: { type: 'object', properties: { name: { type: 'string', default: 'Ada' } }, required: ['name'] },
    },
  );
