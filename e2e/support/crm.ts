import { call, uidIn } from './model.ts';
import { chain, tool } from './workflows.ts';

export const FIELDS = '<label>Name <input name="name"></label><label>Email <input name="email"></label>';

/** A contacts form that counts what it is sent. Tests change `form`, `isSignedIn` and `onSubmit`. */
export function serveCrm(site) {
  const crm = { contacts: [], isSignedIn: true, form: `${FIELDS}<button>Add</button>`, onSubmit: () => {} };
  const toSignIn = (response) => response.writeHead(303, { location: '/sign-in' }).end();
  site.serve('<h1>Sign in</h1><input type="password" aria-label="Password">', '/sign-in');
  crm.url = site.serve(
    (_, response) =>
      crm.isSignedIn
        ? response.end(`<h1>New contact</h1><form method="post" action="/contacts">${crm.form}</form>`)
        : toSignIn(response),
    '/new',
  );
  site.serve(async ({ body }, response) => {
    if (!crm.isSignedIn) return toSignIn(response);
    const contact = Object.fromEntries(new URLSearchParams(`${body}`));
    const number = 1000 + crm.contacts.push(contact);
    response.end((await crm.onSubmit(contact)) ?? `<p>Contact saved</p><p>Reference: C-${number}</p>`);
  }, '/contacts');

  crm.names = () => crm.contacts.map(({ name }) => name);
  /** The turns of a model that adds a contact, after a failed attempt and a look. */
  crm.script = (name, email) => [
    call('click', { uid: '999' }),
    call('find', { text: 'Email' }),
    ({ seen }) => call('fill', { uid: uidIn(seen, /^textbox Name/), value: name }),
    ({ seen }) => call('fill', { uid: uidIn(seen, /^textbox Email/), value: email }),
    ({ seen }) => call('click', { uid: uidIn(seen, /^button Add/) }),
    ({ news }) => `Added, as ${/C-\d+/.exec(news)[0]}.`,
  ];
  const fill = (id, name) => tool(id, 'fill', { target: { role: 'textbox', name }, value: `{{input.${id}}}` });
  crm.workflow = chain(
    [
      tool('open', 'navigate_page', { url: crm.url }),
      fill('name', 'Name'),
      fill('email', 'Email'),
      tool('add', 'click', { target: { role: 'button', name: 'Add' } }, { commit: true, check: { url: '/contacts' } }),
    ],
    {
      inputs: {
        type: 'object',
        required: ['name'],
        properties: { name: { type: 'string' }, email: { type: 'string', default: 'ada@example.com' } },
      },
      output: { added: '{{input.name}}' },
    },
  );
  return crm;
}

export function peopleTable(count) {
  return {
    columns: ['Name', 'Email'],
    rows: Array.from({ length: count }, (_, n) => ({ Name: `Person ${n}`, Email: `p${n}@example.com` })),
  };
}
