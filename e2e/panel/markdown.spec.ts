import { expect, test } from '../support/screens.ts';

test('ranges keep their tildes, and bold text and addresses end where Chinese ends them', async ({
  screens,
  model,
}) => {
  const { transcript } = screens;
  model.script = [
    '要3~5天或7~9天，~~不是一天~~。\n\n**注意：**涨了**5%**左右，见**《`a` 条》**和 ***both***。\n\n请看https://a.test/茶?n=1，然后继续。',
  ];
  await screens.ask('多久？');
  await screens.ending();
  await expect(transcript).toContainText('要3~5天或7~9天');
  await expect(transcript.locator('del')).toHaveText(['不是一天']);
  await expect(transcript.locator('strong')).toHaveText(['注意：', '5%', '《a 条》', 'both']);
  await expect(transcript.getByRole('link')).toHaveText('https://a.test/茶?n=1');
});

test('code is copied and a table downloads from inside a list too', async ({ screens, model }) => {
  model.script = ['1. Install:\n   ```sh\n   npm ci\n   ```\n2. Compare:\n\n   | a | b |\n   |---|---|\n   | 1 | 2 |'];
  await screens.ask('How?');
  await screens.ending();
  await expect(screens.transcript.getByRole('listitem').getByRole('button')).toHaveCount(2);
  expect(`${(await screens.download('Download as CSV')).bytes}`).toBe('\ufeffa,b\r\n1,2\r\n');
  await screens.button('Copy the code').click();
  await expect(screens.button('Copied')).toBeVisible();
  await screens.expectAccessible('nested-blocks');
  await screens.box.press('ControlOrMeta+V');
  await expect(screens.box).toHaveValue('npm ci');
});

test('a table’s CSV keeps the addresses of its links', async ({ screens, model }) => {
  model.script = [
    '| Item | Shop | Mail |\n|---|---|---|\n| [Oak](https://a.test/Oak) | https://a.test | al@a.test |\n| Slate | none | |',
  ];
  await screens.ask('List them');
  await screens.ending();
  expect(`${(await screens.download('Download as CSV')).bytes}`).toBe(
    '\ufeffItem,Item URL,Shop,Mail\r\nOak,https://a.test/Oak,https://a.test,al@a.test\r\nSlate,,none,\r\n',
  );
});

test('a sentence in a wide table is not squeezed to one word a line', async ({ screens, model }) => {
  const note = 'It is a good one and it is on sale for a day or two';
  model.script = [`| Shop | Note |\n|---|---|\n| https://shop.test/kettles/oak/large/green | ${note} |`];
  await screens.ask('List them');
  await screens.ending();
  const lines = await screens.transcript.getByRole('cell', { name: note }).evaluate((cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect(lines).toBeLessThan(6);
  await screens.expectAccessible('wide-table');
});

test('formulas are typeset, and go into a CSV as they were written', async ({ screens, model }) => {
  model.script = [
    String.raw`With $r$ as the rate, \(a_1 * b_1 * c\) and 面积是$\pi r^2$：
\[ M = P \frac{r(1+r)^n}{(1+r)^n - 1} \]

$$
\sum_{i=1}^{n} x_i + \sqrt{a^2 + b^2} + \int_0^1 f(x)\,dx + \alpha + \beta + \gamma + \delta + \epsilon + \zeta
=
- 1
$$

| Shape | Area |
|---|---|
| Square<br>(flat) | $x^2$ |`,
  ];
  await screens.ask('How much?');
  await screens.ending();
  await expect(screens.transcript.locator('math')).toHaveCount(6);
  await expect(screens.transcript.locator('math[display=block] mfrac')).toHaveCount(1);
  await expect(screens.transcript.locator('em, li, h1')).toHaveCount(0);
  expect(`${(await screens.download('Download as CSV')).bytes}`).toBe('\ufeffShape,Area\r\n"Square\n(flat)",x^2\r\n');
  await screens.expectAccessible('formulas');
});

test('prices are no formulas, and a formula links to nothing and loads nothing', async ({ screens, model }) => {
  const prose = [
    'From $5 to $10, or $5-$10, or 5$/10$.',
    'Thai $$, French $$$, pizza $$.',
    '$5 = 35元 ($), and $20 for order_7 in US$.',
    'It is $5 (SKU A_1) or 6$. 价格$5，订单a_7共20$。',
    'Set $MY_HOME/$USER_NAME.',
    `$a${' + b'.repeat(60)} + ...$`,
    'Pay $5k-$9k, $5k + $2k or $3m/6m$.',
  ];
  const refused = String.raw`$\href{https://a.test}{x}$ $\includegraphics{https://a.test/x.png}$ $\frac{1}{$`;
  model.script = [[...prose, String.raw`See \[1\] \(optional\).`, refused, '$x$ $2x + y$ $f(x)$'].join('\n\n')];
  await screens.ask('How much?');
  await screens.ending();
  await expect(screens.transcript.locator('math')).toHaveText(['x', '2x+y', /^f.?\(x\)$/]);
  for (const line of [...prose, 'See [1] (optional).', '\\frac{1}{'])
    await expect(screens.transcript).toContainText(line);
  await expect(screens.transcript.locator('img, math [href]')).toHaveCount(0);
});
