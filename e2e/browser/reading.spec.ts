import { encode } from 'gpt-tokenizer';
import { test as cliTest, expect as expectOfCli } from '../support/cli.ts';
import { call } from '../support/model.ts';
import { expect, test } from './driver.ts';
import { pdfOf } from './pdf.ts';

const servePdf = (bytes) => (_, response) => response.setHeader('content-type', 'application/pdf').end(bytes);

test('a PDF at an address with no suffix is read, and a page with no text is named', async ({ visit }) => {
  const { call, seen } = await visit(servePdf(await pdfOf([['Invoice 77'], [], ['Total 12.50']])));
  expect(seen).toContain('This is a PDF');
  expect(await call('read_page')).toMatch(/\(page 1\)\nInvoice 77\n\(page 3\)\nTotal 12.50\nNo text on page 2/);
});

test('a question about a 40-page PDF is answered on an 8k context, with citations and coverage', async ({
  agent,
  model,
  site,
}) => {
  const pages = Array.from({ length: 40 }, (_, page) =>
    Array.from(
      { length: 45 },
      (_, line) => `Clause ${page + 1}.${line} sets out the ordinary duties of both parties under this lease.`,
    ),
  );
  pages[2][7] = 'The deposit is 900 euros.';
  pages[36][20] = 'The deposit is returned within 30 days.';
  await agent.useModel({ contextTokens: 8192 });
  await agent.open(site.serve(servePdf(await pdfOf(pages))));
  model.script = ({ tools, news }) => {
    if (news.includes('Copy, word for word')) return news.match(/^The deposit.*/gm)?.join('\n') ?? 'NONE';
    if (news.includes('Answer from these notes')) return 'It is 900 euros, back in 30 days.';
    return tools && news.includes('Sources') ? 'Done.' : call('read_page', { question: 'What of the deposit?' });
  };
  const { steps, status } = await agent.ask('What does it say of the deposit?');
  expect(status).toBe('done');
  expect(steps[0].text).toMatch(/back in 30 days.\nRead all of 40 pages/);
  expect(steps[0].data.citations).toEqual([
    { text: pages[2][7], place: 'page 3', isVerbatim: true },
    { text: pages[36][20], place: 'page 37', isVerbatim: true },
  ]);
  const shown = model.requests.map(({ seen }) => seen);
  expect(Math.max(...shown.map((text) => encode(text).length))).toBeLessThan(6000);
  expect(pages.flat().filter((line) => !shown.some((text) => text.includes(line)))).toEqual([]);
});

test('words that are not in the page are marked as no quote, and a chunk that failed is named', async ({
  agent,
  model,
  site,
}) => {
  const section = (name) =>
    `<h2>${name}</h2>${'<p>Some ordinary words that fill the section from end to end.</p>'.repeat(280)}`;
  await agent.useModel({ contextTokens: 8192 });
  await agent.open(site.serve(`<main>${['One', 'Two', 'Three'].map(section).join('')}</main>`));
  const replies = ['The fee is 5.', { status: 400, error: 'No.' }];
  model.script = ({ news }) => {
    if (news.includes('Copy, word for word')) return replies.shift() ?? 'NONE';
    if (news.includes('Answer from these notes')) return 'Five.';
    return news.includes('Sources') ? 'Done.' : call('read_page', { question: 'The fee?' });
  };
  const [{ text, data }] = (await agent.ask('The fee?')).steps;
  expect(text).toMatch(/Read only part.*Not read: under "(One|Two)"[\s\S]*not a quote\) The fee is 5/);
  expect(data.complete).toBe(false);
});

cliTest('with no model, a question points to the parts', async ({ openMcp, site }) => {
  const { call } = await openMcp();
  await call('navigate_page', { url: site.serve('<p>Words</p>') });
  await expectOfCli(call('read_page', { question: 'What?' })).rejects.toThrow(/needs a model.*part/);
});
