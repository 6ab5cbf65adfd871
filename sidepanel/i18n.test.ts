import { expect, test } from 'vitest';
import en from '../public/_locales/en/messages.json';
import zh from '../public/_locales/zh_CN/messages.json';

const substitutionsOf = (messages) =>
  Object.entries(messages).map(([key, { message }]) => [key, message.match(/\$\d/g)?.sort()]);

test('Chinese has every message, with the same substitutions', () => {
  expect(substitutionsOf(zh)).toEqual(substitutionsOf(en));
});
