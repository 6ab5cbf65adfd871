import { expect, test } from 'vitest';
import { recognise } from './recognise.ts';

const learnt = (id, request, sent) => ({
  id,
  updatedAt: 0,
  workflow: { name: id, learned: { request, sent, ms: 1, tokens: 1 } },
});
const SAVED = [
  learnt('guest', 'Add the guest {{input.name}}', { name: 'Ada' }),
  learnt('contact', 'Add {{input.name}} with the email {{input.email}}', { name: 'Ada Lovelace', email: 'a@b.org' }),
  learnt('trip', 'Book a train from {{input.from}} to {{input.to}}', { from: 'Bern', to: 'Rome' }),
  learnt('pay', 'Pay {{input.sum}} to {{input.who}}', { sum: '12.50', who: 'Ada' }),
  learnt('note', 'Write a note that says {{input.text}}', { text: 'figs and walnuts are in' }),
  learnt('move', 'Move my money from savings to checking', {}),
  learnt('zh', '添加联系人{{input.name}}，邮箱是{{input.email}}', { name: '李雷', email: 'li@example.cn' }),
  learnt('file', 'Enter the first row of the sheet', { name: 'Ada' }),
  learnt('bare', '{{input.q}}', { q: 'lamp' }),
];
const BO = { name: 'Bo Li', email: 'bo@example.com' };

test.each([
  ['add Bo Li with the email bo@example.com.', 'contact', BO],
  ['Could you please add Bo Li, email: bo@example.com, thanks!', 'contact', BO],
  ['With the email bo@example.com, add Bo Li', 'contact', BO],
  ['Add a new contact Bo Li whose email is bo@example.com', 'contact', BO, ['new', 'contact', 'whose']],
  ['add bo li with the email bo@example.com', 'contact', { ...BO, name: 'bo li' }],
  ['Add guest Ludwig van Beethoven please', 'guest', { name: 'Ludwig van Beethoven' }],
  ['Add the guest "Tom and Jerry"', 'guest', { name: 'Tom and Jerry' }],
  ['To New York, book a train from Boston', 'trip', { from: 'Boston', to: 'New York' }],
  ['Pay 1,200.00 to Bo', 'pay', { sum: '1,200.00', who: 'Bo' }],
  ['Write a note that says do not write, call me', 'note', { text: 'do not write, call me' }],
  ['Please move money from savings to checking', 'move', {}],
  ['请添加联系人韩梅梅，邮箱 han@example.cn', 'zh', { name: '韩梅梅', email: 'han@example.cn' }],
])('"%s" is offered its workflow', (request, workflowId, input, unused = []) => {
  const offer = recognise(request, SAVED);
  expect([offer?.workflowId, offer?.input, offer?.unused]).toEqual([workflowId, input, unused]);
});

test.each([
  'Delete the guest Bo',
  "Don't add the guest Bo",
  'How do I add the guest Bo?',
  'Add the guest Grace and delete Bob',
  'Add the guest Grace and Bob',
  'Add the guest Grace, Bob',
  'Add the guest list to my calendar',
  'Add Bo Li with the email of his sister',
  'Add Bo Li with the email bo@example.com and phone 5551234',
  'Add Bo Li with the email bo@example.com or li@example.com',
  'Book a train from Bern to Rome on Friday',
  'Pay $5 to Bo',
  'Pay 5 to Bo every month',
  'Move my money from checking to savings',
  '不要添加联系人韩梅梅，邮箱是 han@example.cn',
  'Enter the first row of the sheet',
  'lamp',
])('"%s" is offered nothing', (request) => expect(recognise(request, SAVED)).toBeUndefined());

test('a request of words that repeat is answered', () => {
  expect(recognise('0 '.repeat(500), [learnt('zeros', `${'0 '.repeat(40)}go`, {})])).toBeUndefined();
});
