import { html, table } from './html.ts';
import type { Reply, Routes } from './route.ts';

const INPUTS = [
  { name: 'firstName', label: 'First name', type: 'text', isRequired: true },
  { name: 'lastName', label: 'Last name', type: 'text', isRequired: true },
  { name: 'email', label: 'Email', type: 'email', isRequired: true },
  { name: 'phone', label: 'Phone', type: 'tel' },
  { name: 'company', label: 'Company', type: 'text' },
  { name: 'city', label: 'City', type: 'text' },
  { name: 'birthday', label: 'Birthday', type: 'date' },
];
const COUNTRIES = ['', 'Brazil', 'Canada', 'China', 'Germany', 'India', 'Portugal', 'United Kingdom', 'United States'];
const FIELDS = [...INPUTS.map(({ name }) => name), 'country', 'notes', 'newsletter'];

function form(values: URLSearchParams, problem?: string): Reply {
  const inputs = INPUTS.map(
    ({ name, label, type, isRequired }) =>
      html`<label>${label} <input name="${name}" type="${type}" value="${values.get(name) ?? ''}" ${isRequired && 'required'}></label>`,
  );
  const countries = COUNTRIES.map(
    (name) => html`<option ${name === values.get('country') && 'selected'}>${name}</option>`,
  );
  const content = html`${problem && html`<p class="problem" role="alert">${problem}</p>`}
    <form class="card fields" method="post" action="/contacts">
      ${inputs}
      <label>Country <select name="country">${countries}</select></label>
      <label class="wide">Notes <textarea name="notes" rows="3">${values.get('notes') ?? ''}</textarea></label>
      <label class="wide check"><input name="newsletter" type="checkbox" value="yes" ${values.has('newsletter') && 'checked'}> Newsletter</label>
      <button>Save contact</button>
    </form>`;
  return { title: 'New contact', content, status: problem ? 422 : 200 };
}

export const contactRoutes: Routes = {
  'GET /contacts'({ state, fields }) {
    const saved = state.contacts[Number(fields.get('saved')) - 1];
    const rows = state.contacts.map((one) => [`${one.firstName} ${one.lastName}`, one.email, one.company, one.country]);
    const content = html`${saved && html`<p class="success" role="status">Saved ${saved.firstName} ${saved.lastName}.</p>`}
      <p><a class="button" href="/contacts/new">New contact</a></p>
      ${table(['Name', 'Email', 'Company', 'Country'], rows)}`;
    return { title: 'Contacts', content };
  },
  'GET /contacts/new': () => form(new URLSearchParams()),
  /** It takes the same person twice, so that a repeated submit shows. */
  'POST /contacts'({ state, fields }) {
    const contact = Object.fromEntries(FIELDS.map((name) => [name, fields.get(name)?.trim() ?? '']));
    const missing = INPUTS.find(({ name, isRequired }) => isRequired && !contact[name]);
    if (missing) return form(fields, `${missing.label} is required.`);
    return { redirect: `/contacts?saved=${state.contacts.push(contact)}` };
  },
};
