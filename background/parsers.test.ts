// Whatever text comes, each parser that Errand wrote returns or refuses it in its own words, and never crashes.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { baseUrlOf } from '../shared/models.ts';
import { readCells } from '../shared/sheets/read.ts';
import { sitesIn } from '../shared/sites.ts';
import { typedSecretsIn } from '../shared/typed-secrets.ts';
import { parseToolCommand } from './agent/call-blocks.ts';
import { splitReasoning } from './agent/reasoning.ts';
import { parseChord } from './browser/keys.ts';
import { schemaOfType } from './factory/output-type.ts';
import { recognise } from './replay/recognise/recognise.ts';
import { calculate } from './tools/stateless/calculate.ts';
import { analyzeCode } from './tools/static-analyzer.ts';
import { fillIn } from './workflow/templates.ts';
import { readCommand } from './workflow/triggers/command.ts';

const PIECES =
  '{ } [ ] {{ }} " \' ` ``` ```json \\ , ; : = + ( ) | ? . / // @ http:// <think> </think> "tool" "args" click input a 1 password 4242 __proto__ constructor string Control \n \t é 中 \ud83d'.split(
    ' ',
  );
const text = fc.array(fc.constantFrom(...PIECES, ' '), { maxLength: 40 }).map((pieces) => pieces.join(''));
const saved = [
  { workflow: { name: 'a', inputs: { properties: { a: {} } }, learned: { request: 'a {{input.a}} ( {{input.b}}' } } },
];

test.each(
  Object.entries({
    'call blocks': (given) => parseToolCommand(given, new Set(['click'])),
    'think tags': splitReasoning,
    sites: sitesIn,
    'typed secrets': typedSecretsIn,
    'base URLs': (baseUrl) => baseUrlOf({ provider: 'openai-compatible', baseUrl }),
    cells: (given) => readCells(given, undefined),
    keys: parseChord,
    'output types': schemaOfType,
    requests: (given) => recognise(given, saved),
    code: (code) => analyzeCode({ code: `function run(input) { ${code} }` }),
    arithmetic: (expression) => calculate.run({ expression }),
    commands: (given) => readCommand(`/a ${given}`, { all: () => saved }),
    references: (given) => fillIn({ url: given, script: given, value: given }, { input: { a: given }, a: 1 }),
  }),
)('%s', async (_, read) => {
  const property = fc.property(text, (given) => {
    try {
      read(given);
    } catch (error) {
      expect(error.name).toBe('ValidationError');
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
