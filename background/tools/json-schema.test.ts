import { expect, test } from 'vitest';
import { fromJsonSchema } from './json-schema.ts';

test.each(['draft-04/schema#', 'draft-06/schema#', 'draft-07/schema#', 'schema#'])(
  'a schema that declares %s, at its root or inside, is checked',
  (draft) => {
    const $schema = `http://json-schema.org/${draft}`;
    for (const root of [{ $schema }, {}]) {
      const type = fromJsonSchema({ ...root, properties: { name: { $schema, type: 'string' } } });
      expect(type.parse({ name: 'Ada' })).toEqual({ name: 'Ada' });
      expect(type.safeParse({ name: 1 }).error.issues).toMatchObject([{ path: ['name'] }]);
    }
  },
);
