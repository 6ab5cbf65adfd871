import { expect, test } from 'vitest';
import { writeCsv } from './write.ts';

const written = async (cell) => (await writeCsv([[cell]]).text()).trim();

test.each(['-', '-3', '-2.5%', '+1.2%', '-$5.00'])('%s is written as it is', async (cell) => {
  expect(await written(cell)).toBe(cell);
});

test.each(['-2+3', '-A1', '-5%*2', '+4420', '-$A1', '+1%+A1', '=1'])(
  '%s is kept from being calculated',
  async (cell) => {
    expect(await written(cell)).toBe(`"'${cell}"`);
  },
);
