import { expect, test } from 'vitest';
import { covers, siteOf, sitesIn } from './sites.ts';

test.each([
  ['https://WWW.Example.com.:8443/a', 'example.com'],
  ['http://localhost:3000/', 'localhost:3000'],
  ['http://127.0.0.1:81', '127.0.0.1:81'],
  ['https://bank.example@evil.test/', 'evil.test'],
  ['file:///etc/hosts', undefined],
])('the site of %s is %s', (url, site) => expect(siteOf(url)).toBe(site));

test.each([
  ['Compare shop.test and https://www.mall.test/cart.', ['shop.test', 'mall.test']],
  ['打开example.com，然后 localhost:3000/app', ['example.com', 'localhost:3000']],
  ['Write to ada.king@mail.test', []],
  ['Open https://a.test/go?to=https://evil.test/x', ['a.test']],
])('the sites in "%s"', (text, sites) => expect(sitesIn(text)).toEqual(sites));

test('a grant covers its own site, and no other under or beside it', () => {
  const granted = ['example.com', 'localhost:*'];
  const sites = ['example.com', 'localhost:9', 'a.example.com', 'example.com.evil.test'];
  expect(sites.map((site) => covers(granted, site))).toEqual([true, true, false, false]);
});
