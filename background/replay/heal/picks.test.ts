import { expect, test } from 'vitest';
import { isAbout } from './picks.ts';

const on = (element, args = {}) => ({ args: { uid: '12', ...args }, trace: { elements: { 12: element } } });

test.each([
  ['1042', on({ name: 'Order #1042' })],
  ['INV-7', on({ name: 'Open', row: ['Invoice INV-7'] })],
  ['1042', { args: { url: 'https://shop.test/orders/1042' } }],
  ['iPhone 15', on({ name: 'iPhone 15 (new)' })],
  ['2 l', on({ name: 'Size', isChoice: true }, { value: '2 l' })],
])('"%s" is what %j picked', (text, step) => {
  expect(isAbout(step, { text, isWhole: true })).toBe(true);
});

test.each([
  ['12', on({ name: 'Order 13' })],
  ['1042', on({ name: 'Search' }, { value: '1042' })],
  ['8080', { args: { url: 'http://localhost:8080/orders/7' } }],
  ['iPhone 15', on({ name: 'iPhone 15 Pro' })],
  ['Ann Lee', { args: { target: { name: 'Edit', near: 'Ann Lee' } } }],
])('"%s" is not shown to be what %j picked', (text, step) => {
  expect(isAbout(step, { text, isWhole: true })).toBe(false);
});
