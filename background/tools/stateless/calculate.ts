import { type AnyNode, parseExpressionAt } from 'acorn';
import { z } from 'zod';
import { messageOf, ValidationError } from '../../../shared/errors.ts';
import { defineFunction } from './function-registry.ts';

/** Drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3. Whole numbers are exact already. */
export const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

const OPERATORS = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
]);
const { abs, ceil, floor, sqrt, min, max, log, exp } = Math;
const round = (value: number, digits = 0): number =>
  (Math.sign(value) * Math.round(tidy(abs(value) * 10 ** digits))) / 10 ** digits;
const FUNCTIONS = new Map<string, (...args: number[]) => number>(
  Object.entries({ abs, ceil, floor, sqrt, min, max, log, exp, round }),
);

function evaluate(node: AnyNode, source: string): number {
  if (node.type === 'Literal' && typeof node.value === 'number') return node.value;
  if (node.type === 'ParenthesizedExpression') return evaluate(node.expression, source);
  if (node.type === 'UnaryExpression' && '+-'.includes(node.operator))
    return Number(`${node.operator}1`) * evaluate(node.argument, source);
  if (node.type === 'BinaryExpression') {
    const apply = OPERATORS.get(node.operator);
    if (apply) return apply(evaluate(node.left, source), evaluate(node.right, source));
  }
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier') {
    const apply = FUNCTIONS.get(node.callee.name);
    if (apply) return apply(...node.arguments.map((argument) => evaluate(argument, source)));
  }
  throw new Error(
    `"${source.slice(node.start, node.end)}" is not arithmetic; write numbers without units or separators`,
  );
}

function parseArithmetic(source: string): AnyNode {
  try {
    // As a module, so that 010 is refused and not read as eight.
    return parseExpressionAt(source, 0, { ecmaVersion: 2024, sourceType: 'module', preserveParens: true });
  } catch (error) {
    // Mathematics reads -2^2 as -4 and spreadsheets as 4. It is the only power that the parser refuses after a value.
    const { pos } = Object(error);
    if (source.startsWith('**', pos) && /[\d.)]/.test(source.slice(0, pos).trimEnd().slice(-1)))
      throw new Error('a sign before a power can be read in two ways; add brackets, as in -(2^2) or (-2)^2');
    throw error;
  }
}

export const calculate = defineFunction({
  name: 'calculate',
  description: `Do arithmetic: + - * / % ^, brackets, and ${[...FUNCTIONS.keys()].join(', ')}(x, digits).`,
  schema: z.strictObject({ expression: z.string().max(100_000) }),
  run({ expression }) {
    const source = expression.trim().replaceAll('^', '**');
    try {
      const tree = parseArithmetic(source);
      if (tree.end < source.length) throw new Error(`"${source.slice(tree.end)}" is left over`);
      const result = evaluate(tree, source);
      if (!Number.isFinite(result)) throw new Error('the result is not a number');
      return tidy(result);
    } catch (error) {
      throw new ValidationError(`Cannot work out ${expression.slice(0, 200)}: ${messageOf(error)}.`);
    }
  },
});
