// The form that the replay benchmarks fill, and the workflow that fills it.
import { chain, tool } from '../e2e/support/workflows.ts';

export const FIELDS = Array.from({ length: 10 }, (_, index) => `Field ${index}`);
export const FORM = `<form method="post" action="/done">${FIELDS.map((name) => `<p><label>${name} <input name="${name}"></label>`).join('')}<button>Send</button></form>`;

export const replayOn = (url: string): object =>
  chain([
    tool('open', 'navigate_page', { url }),
    tool(
      'send',
      'fill_form',
      {
        elements: FIELDS.map((name) => ({ target: { role: 'textbox', name }, value: '{{input.value}}' })),
        submit: { name: 'Send' },
      },
      { commit: true, check: { text: 'Thanks' } },
    ),
  ]);

export const tableOf = (count: number) => ({
  columns: ['value'],
  rows: Array.from({ length: count }, (_, index) => ({ value: `Value ${index}` })),
});
