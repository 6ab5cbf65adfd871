import { expect, test } from 'vitest';
import { complainingSentences, refusalsIn, withoutRefusals } from './refusals.ts';

test.each([
  'Not saved: the name is taken',
  'The contact could not be saved',
  'You have unsaved changes',
  'bo@example.com already exists',
  'Error: Bo isn’t a name',
  'That name is taken',
  '保存不成功',
])('%j is a refusal', (text) => {
  expect(withoutRefusals(text, [])).toBe('…');
});

test('words that good news can hold too count only as a complaint', () => {
  const news = 'Thank you, it must be collected today';
  expect(withoutRefusals(news, [])).toBe(news);
  expect(complainingSentences('Sign up. The name must be longer.')).toEqual(['The name must be longer']);
});

test('other sentences and cells stay, and so do the user’s own words', () => {
  expect(withoutRefusals('Saved, 0 errors. This cannot be undone.', [])).toBe('Saved, 0 errors.….');
  expect(withoutRefusals('Bo | Not verified', [])).toBe('Bo |…');
  expect(withoutRefusals('Added: Login failed', refusalsIn('Login failed'))).toBe('Added: Login failed');
});
