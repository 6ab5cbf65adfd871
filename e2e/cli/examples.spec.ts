import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { startPracticeSite } from '../../examples/practice-site/server.ts';
import { expect, HEADLESS, test } from '../support/cli.ts';

const EXAMPLES = resolve(import.meta.dirname, '../../examples');

const listed = ({ sku, name, price, stock }) => ({
  sku,
  name,
  price: `$${price.toFixed(2)}`,
  stock: `${stock || 'Sold out'}`,
});

const CHECKS = {
  async 'add-contact.json'(run, { contacts }) {
    expect(await run()).toEqual({ added: 'ada@example.com' });
    await run('--rows', `${EXAMPLES}/contacts.csv`);
    expect(contacts.slice(2).map(({ firstName }) => firstName)).toEqual(['Ada', 'Amara', 'João', 'Mei']);
  },
  async 'cheapest-product.json'(run, { products }) {
    const [soldOut, onLastPage] = products.filter(({ category }) => category === 'Kitchen').slice(-2);
    Object.assign(soldOut, { price: 1, stock: 0 });
    Object.assign(onLastPage, { price: 2, stock: 3 });
    expect(await run()).toEqual(listed(onLastPage));
  },
  async 'stock-check.json'(run, { products }) {
    expect(await run()).toEqual(products.filter(({ sku }) => ['P101', 'P118', 'P142'].includes(sku)).map(listed));
  },
};

for (const name of readdirSync(EXAMPLES).filter((file) => file.endsWith('.json'))) {
  test(`the example ${name} runs on the practice site with no model @slow`, async ({ errand }) => {
    const { url, state, close } = await startPracticeSite();
    async function run(...more) {
      const flags = ['--input', JSON.stringify({ site: url }), '--allow', url, '--yes', '--json', ...HEADLESS];
      const { code, stdout, stderr } = await errand(['workflow', `${EXAMPLES}/${name}`, ...flags, ...more]).exited;
      expect(code, stdout + stderr).toBe(0);
      return JSON.parse(stdout).output;
    }
    await CHECKS[name](run, state).finally(close);
  });
}
