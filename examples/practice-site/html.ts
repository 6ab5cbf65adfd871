/** Markup that is safe to send. Anything else that is put into it is escaped. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type Part = Html | string | number | false | undefined | Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (Array.isArray(part)) return part.map(markupOf).join('');
  return part === false ? '' : String(part ?? '').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(String.raw({ raw: strings }, ...parts.map(markupOf)));
}

export function table(headings: string[], rows: Part[][]): Html {
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

const SECTIONS = { '/contacts': 'Contacts', '/products': 'Products', '/inbox': 'Inbox' };

export function layout(title: string, content: Html, user: string | undefined): Html {
  const account = user
    ? html`<form method="post" action="/sign-out">${user} <button class="plain">Sign out</button></form>`
    : html`<a href="/sign-in">Sign in</a>`;
  return html`<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width">
  <title>${title} · Practice Supply Co.</title>
  <link rel="stylesheet" href="/style.css">
  <link rel="icon" href="data:,">
  <header>
    <a class="brand" href="/">Practice Supply Co.</a>
    <nav>${Object.entries(SECTIONS).map(([path, name]) => html`<a href="${path}">${name}</a>`)}</nav>
    ${account}
  </header>
  <main><h1>${title}</h1>${content}</main>
</html>`;
}
