import { expect, test } from 'vitest';
import { endsOnPromise } from './endings.ts';

test.each([
  "I found the form. Now I'll click Save.",
  'Let me open example.com:',
  'Next, I will fill in the address',
  '好的，接下来我将点击提交按钮。',
])('a promise: %s', (text) => expect(endsOnPromise(text)).toBe(true));

test.each([
  'Saved. Let me know if you need more.',
  "I'll submit it once you confirm.",
  'I clicked Save, and the page says "Let me check".  It worked.',
  'The total is 12.',
  '已提交。如需修改，我会打开表单。',
])('an answer: %s', (text) => expect(endsOnPromise(text)).toBe(false));
