import * as fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { readSheet } from './read.ts';
import { writeSheet } from './write.ts';

const INPUTS = { properties: { name: {}, code: {} } };
const read = (text, name = 'rows.csv') => readSheet(name, Buffer.from(text), INPUTS);

test.each([
  ['a clean file', 'name,code\nZoë,007\n'],
  ['semicolons, a BOM and CRLF', '\ufeffname;code\r\nZoë;007\r\n'],
  ['tabs', 'name\tcode\nZoë\t007'],
  ['a separator line', 'sep=;\nname;code\nZoë;007'],
  ['a title and empty rows', 'Customers, north, 2024\n\nname;code\n;\nZoë;007\n\n'],
  ['spaces and spare separators', ' name , code ,,\n Zoë ,007,,\n'],
  ['the header again', 'name,code\nZoë,007\nname,code\n'],
])('%s gives the one row', async (_, text) => {
  expect((await read(text)).rows).toEqual([{ name: 'Zoë', code: '007' }]);
});

test.each([
  [Buffer.from('name,code\nZoë,1', 'latin1'), 'Save it as "CSV UTF-8"'],
  [Buffer.from('\ufeffname,code\nBo,1', 'utf16le'), 'Line 1 is not UTF-8'],
  [Buffer.from('name,code\nBo,1', 'utf16le'), 'Line 1 is not UTF-8'],
  [Buffer.from('name,code\n\xc0\xee\xc0\xd7,1', 'latin1'), 'Line 2 is not UTF-8'],
  ['name,code\nLi, Bo,1', 'Row 2 has more cells than the header'],
  ['name,code\n"Bo,1\nCy,2', 'Row 2: Quoted field unterminated'],
  ['name,Name\nBo,Cy', 'two columns are called "Name"'],
  ['name,code\nBo,1\nTotal,1', 'Row 3 ("Total") looks like a total'],
  ['name,code\n,$\nBo,1', 'looks like units'],
  ['\n', 'It is empty'],
])('%s is refused with its cause', (text, cause) => expect(read(text)).rejects.toThrow(cause));

test.each(['csv', 'xlsx'])('what is written as %s is read back the same', async (format) => {
  const cell = fc
    .array(fc.constantFrom('a', '0', ',', ';', '"', '\n', ' ', 'é', '中', '<'))
    .map((chars) => `0${chars.join('')}x`);
  const property = fc.property(fc.array(fc.record({ name: cell, code: cell }), { minLength: 1 }), async (rows) => {
    const blob = await writeSheet({ columns: ['name', 'code'], rows }, format);
    expect((await read(await blob.arrayBuffer(), `rows.${format}`)).rows).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("zeros that only a cell's format adds are kept, on whichever sheet the rows are", async () => {
  const formats = ['00000', '000\\-00\\-0000', '000;\\-000', '00', '0.00', '#,##0', undefined];
  const data = [[], ['Codes'], [null, 'name', 'code'], ...formats.map((format) => [null, 'x', { value: 501, format }])];
  const workbook = await writeExcelFile([{ data: [['Notes']] }, { data }]).toBuffer();
  const codes = (await read(workbook, 'rows.xlsx')).rows.map(({ code }) => code);
  expect(codes).toEqual(['00501', '000-00-0501', '501', '501', '501', '501', '501']);
});

test('a formula that failed is not taken for an empty cell', async () => {
  const lines = [
    ['name', 'code'],
    ['Bo', 1],
  ];
  const parts = unzipSync(await writeExcelFile(lines).toBuffer());
  const path = 'xl/worksheets/sheet1.xml';
  parts[path] = strToU8(
    strFromU8(parts[path]).replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>'),
  );
  expect((await read(zipSync(parts), 'rows.xlsx')).rows).toEqual([{ name: 'Bo', code: '#DIV/0!' }]);
});
