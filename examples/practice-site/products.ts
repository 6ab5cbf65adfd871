import { html, table } from './html.ts';
import type { Routes } from './route.ts';

const PAGE_SIZE = 10;

export const productRoutes: Routes = {
  'GET /products'({ state, fields }) {
    const q = fields.get('q')?.trim() ?? '';
    const found = state.products.filter(({ sku, name, category }) =>
      `${sku} ${name} ${category}`.toLowerCase().includes(q.toLowerCase()),
    );
    const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    const page = Math.min(Math.max(Math.trunc(Number(fields.get('page'))) || 1, 1), pages);
    const rows = found
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map(({ sku, name, category, price, stock }) => [
        sku,
        name,
        category,
        `$${price.toFixed(2)}`,
        stock || 'Sold out',
      ]);
    const href = (to: number): string => `/products?${new URLSearchParams({ q, page: String(to) })}`;
    const content = html`<form class="row" role="search">
        <input type="search" name="q" value="${q}" aria-label="Search products" placeholder="Search products">
        <button>Search</button>
      </form>
      ${found.length > 0 ? table(['SKU', 'Name', 'Category', 'Price', 'In stock'], rows) : html`<p>No product matches.</p>`}
      <nav class="row" aria-label="Pages">
        ${page > 1 && html`<a href="${href(page - 1)}">Previous</a>`}
        <span>Page ${page} of ${pages}</span>
        ${page < pages && html`<a href="${href(page + 1)}">Next</a>`}
      </nav>`;
    return { title: 'Products', content };
  },
};
