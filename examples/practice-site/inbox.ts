import { html, table } from './html.ts';
import type { Reply, Routes, Visit } from './route.ts';
import type { Message } from './state.ts';

const signedIn =
  (route: Routes[string]) =>
  (visit: Visit): Reply =>
    visit.user ? route(visit) : { redirect: '/sign-in' };

const withMessage = (route: (message: Message, visit: Visit) => Reply): Routes[string] =>
  signedIn((visit) => {
    const message = visit.state.messages.find(({ id }) => String(id) === visit.fields.get('id'));
    return message ? route(message, visit) : { title: 'No such message', content: html``, status: 404 };
  });

export const inboxRoutes: Routes = {
  'GET /inbox': signedIn(({ state }) => {
    const rows = state.messages.map(({ id, from, subject, isRead, replies }) => [
      from,
      html`<a href="/inbox/message?id=${id}">${subject}</a>`,
      replies.length > 0 ? 'Replied' : isRead ? 'Read' : html`<b>Unread</b>`,
    ]);
    return { title: 'Inbox', content: table(['From', 'Subject', 'Status'], rows) };
  }),
  'GET /inbox/message': withMessage((message) => {
    message.isRead = true;
    const content = html`<article class="card"><p class="hint">From ${message.from}</p><p>${message.body}</p></article>
      ${message.replies.map((reply) => html`<article class="card"><p class="hint">You replied</p><p>${reply}</p></article>`)}
      <form class="card fields" method="post" action="/inbox/reply">
        <input type="hidden" name="id" value="${message.id}">
        <label class="wide">Reply <textarea name="text" rows="4" required></textarea></label>
        <div class="row">
          <button>Send reply</button>
          <button class="plain" formaction="/inbox/delete" formnovalidate>Delete message</button>
        </div>
      </form>`;
    return { title: message.subject, content };
  }),
  'POST /inbox/reply': withMessage((message, { fields }) => {
    message.replies.push(fields.get('text') ?? '');
    return { redirect: `/inbox/message?id=${message.id}` };
  }),
  'POST /inbox/delete': withMessage((message, { state }) => {
    state.messages = state.messages.filter((other) => other !== message);
    return { redirect: '/inbox' };
  }),
};
