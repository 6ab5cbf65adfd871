import { randomUUID } from 'node:crypto';
import { html } from './html.ts';
import type { Reply, Routes } from './route.ts';

export const ACCOUNT = { user: 'demo', password: 'tulip-42-river' };

function form(hasFailed: boolean): Reply {
  const content = html`${hasFailed && html`<p class="problem" role="alert">Wrong user name or password.</p>`}
    <form class="card fields narrow" method="post" action="/sign-in">
      <label>User name <input name="user" autocomplete="username" required></label>
      <label>Password <input name="password" type="password" autocomplete="current-password" required></label>
      <button>Sign in</button>
    </form>
    <p class="hint">The practice account is <code>${ACCOUNT.user}</code>, with the password <code>${ACCOUNT.password}</code>.</p>`;
  return { title: 'Sign in', content, status: hasFailed ? 401 : 200 };
}

export const accountRoutes: Routes = {
  'GET /sign-in': () => form(false),
  'POST /sign-in'({ state, fields }) {
    if (fields.get('user') !== ACCOUNT.user || fields.get('password') !== ACCOUNT.password) return form(true);
    const session = randomUUID();
    state.sessions.push(session);
    return { redirect: '/inbox', session };
  },
  'POST /sign-out': () => ({ redirect: '/', session: '' }),
};
