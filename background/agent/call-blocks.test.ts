import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseToolCommand, writeCall } from './call-blocks.ts';
import { splitReasoning } from './reasoning.ts';

const TOOLS = new Set(['click', 'fill']);
const CLICK = { tool: 'click', args: { uid: '1' } };
const fenced = (json) => `\`\`\`json\n${json}\n\`\`\``;

test.each([
  ['leading prose', `I will click. ${writeCall(CLICK)}`],
  ['no fence', `Clicking.\n${JSON.stringify(CLICK)}`],
  ['no closing fence', `\`\`\`json\n${JSON.stringify(CLICK)}`],
  ['CRLF', writeCall(CLICK).replaceAll('\n', '\r\n')],
  ['single quotes and a trailing comma', fenced("{'tool': 'click', 'args': {'uid': '1',}}")],
  ['arguments in a string', fenced(JSON.stringify({ tool: 'click', args: '{"uid": "1"}' }))],
  ['a list', fenced(JSON.stringify([CLICK]))],
  ['the keys in another order', fenced('{"args": {"uid": "1"}, "tool": "click"}')],
])('a call with %s is read', (_, reply) => {
  expect(parseToolCommand(reply, TOOLS).calls).toEqual([CLICK]);
});

test('a call is read although its arguments have a name of their own first', () => {
  const call = { args: { target: { name: 'Save' } }, tool: 'click' };
  expect(parseToolCommand(fenced(JSON.stringify(call)), TOOLS).calls).toEqual([call]);
});

test.each([
  ['an unfinished string', '{"tool": "fill", "args": {"value": "Pay 10', 'unfinished'],
  ['a missing brace', '{"tool": "click", "args": {"uid": "1"}', 'unfinished'],
  ['arguments beside the name', '{"tool": "click", "uid": "1"}', 'uid must be inside "args"'],
  ['arguments in a list', '{"tool": "click", "args": ["1"]}', 'one JSON object'],
])('a call with %s is refused, and so are those beside it', (_, json, cause) => {
  const { calls, problem } = parseToolCommand(`${writeCall(CLICK)}\n${fenced(json)}`, TOOLS);
  expect([calls, problem]).toEqual([[], expect.stringContaining(cause)]);
});

test.each([
  fenced('{"tool": "hammer", "price": 3}'),
  fenced('{"name": "Ada", "arguments": 2}'),
  `> ${JSON.stringify(CLICK)}`,
])('other JSON stays part of the answer: %s', (reply) =>
  expect(parseToolCommand(reply, TOOLS)).toMatchObject({ prose: reply, calls: [], problem: undefined }),
);

test('any text survives as an argument, fences and tags included', async () => {
  const awkward = fc.constantFrom(
    '```',
    '```json\n{',
    '"',
    "'",
    '\\',
    '}',
    '\n',
    '<think>',
    '</think>',
    '[Tool Output from x]',
  );
  const text = fc.array(fc.oneof(awkward, fc.string({ unit: 'grapheme' }))).map((pieces) => pieces.join(''));
  const property = fc.property(text, (value) => {
    const calls = [{ tool: 'fill', args: { value } }, CLICK];
    const reply = splitReasoning(`Typing.\n${calls.map(writeCall).join('\n')}`).text;
    expect(parseToolCommand(reply, TOOLS)).toMatchObject({ prose: 'Typing.', calls });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('no part of a call is ever read as a call', () => {
  const whole = writeCall({ tool: 'fill', args: { uid: '1', value: 'a "b" }} c' } });
  for (let end = 0; end <= whole.lastIndexOf('}'); end++)
    expect(parseToolCommand(whole.slice(0, end), TOOLS).calls).toEqual([]);
});
