import { expect, test } from 'vitest';
import { coerce } from './coerce.ts';

test.each([
  [12, 'string', '12'],
  [true, 'string', 'true'],
  ['3', 'integer', 3],
  ['false', 'boolean', false],
  ['[1]', 'array', [1]],
  ['007', 'number', '007'],
  ['1.10', 'number', '1.10'],
  [2 ** 60, 'string', 2 ** 60],
])('%j given for a %s becomes %j', (given, type, expected) => expect(coerce(given, { type })).toEqual(expected));
