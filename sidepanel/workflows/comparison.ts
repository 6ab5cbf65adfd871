// The conditions that can be built from lists, to CEL and back.

export const ORDERS = { more: '>', atLeast: '>=', less: '<', atMost: '<=' } as const;
const UNARY_TESTS = ['empty', 'filled', 'yes', 'no'] as const;
export const TESTS = ['is', 'isNot', 'contains', 'lacks', 'more', 'atLeast', 'less', 'atMost', ...UNARY_TESTS] as const;
export type Test = (typeof TESTS)[number];

/** As in a reference: `['nodes', 'read', 'rows', '0']`. */
export type Path = string[];

export interface Comparison {
  path: Path;
  test: Test;
  /** As it was typed: text, a number, a date or one `{{reference}}`. */
  value: string;
}

const KEYWORDS =
  'as break const continue else false for function if import in let loop namespace null package prototype return true var void while __proto__';
/** These mean CEL's own types and namespaces, whatever variables there are. */
const BUILT_INS = 'bool bytes cel double dyn google int list map null_type optional string type uint';
const TEXT = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\\\n]*'`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const KEY = String.raw`\.\??(\w+)(?![\w(])|\[\??(${TEXT}|\d+)\]`;
const PATH = String.raw`[a-zA-Z]\w*(?![\w(])(?:${KEY})*`;
const TOKEN = new RegExp(`${TEXT}|${PATH}|${NUMBER}|[a-zA-Z]\\w*\\(`, 'g');
const PLAIN = new RegExp(
  `^\\s*(?<left>${PATH})\\s*(?<sign>[=!]=|[<>]=?)\\s*(?<right>${TEXT}|${NUMBER}|true|false)\\s*$`,
);

const isName = (key: string): boolean => /^[a-z_]\w*$/i.test(key) && !KEYWORDS.split(' ').includes(key);
/** More digits than these are an account's or a parcel's number, which a double would round. */
const isNumber = (text: string): boolean => /^-?(?:\d{1,15}|\d{0,15}\.\d{1,6})$/.test(text);
const isDate = (text: string): boolean => /^\d{4}-\d\d(?:-\d\d)?$/.test(text);
const quote = (text: string): string => JSON.stringify(text.toWellFormed());

export const isReadable = (variable: string): boolean => isName(variable) && !BUILT_INS.split(' ').includes(variable);
export const isUnary = (test: Test): boolean => UNARY_TESTS.some((unary) => unary === test);

export function referenceIn(value: string): Path | undefined {
  const path = /^\s*\{\{\s*([^{}:]+?)\s*\}\}\s*$/.exec(value)?.[1]?.split('.');
  return path && isReadable(path[0] ?? '') ? path : undefined;
}

/** Whether something can be more or less than this. */
export function isAmount(value: string): boolean {
  return isNumber(value.trim()) || isDate(value.trim()) || referenceIn(value) !== undefined;
}

/** With a `fallback`, an input that was left blank or a step that did not run is no error. */
function access([root = '', ...keys]: Path, fallback?: string): string {
  const mark = fallback && keys.length > 0 ? '?' : '';
  const steps = keys.map((key, depth) => {
    const isIndex = /^(?:0|[1-9]\d*)$/.test(key) && (depth > 0 || !['input', 'nodes'].includes(root));
    return isName(key) ? `.${mark}${key}` : `[${mark}${isIndex ? key : quote(key)}]`;
  });
  return `${root}${steps.join('')}${mark && `.orValue(${fallback})`}`;
}

/** A page gives "12" where a sum gives 12, and the user means both. */
function equality(path: Path, value: string): string {
  const [subject, other] = [access(path, '""'), referenceIn(value)];
  if (other) return `text(${subject}) == text(${access(other, '""')})`;
  const twin = isNumber(value.trim()) ? String(Number(value)) : /^(?:true|false)$/.exec(value)?.[0];
  return twin ? `${subject} in [${twin}, ${quote(value)}]` : `${subject} == ${quote(value)}`;
}

/** What is missing, or no number or date, fails the run, as neither branch would be right. */
function ordering(path: Path, sign: string, value: string): string {
  const other = referenceIn(value);
  const bound = other ? access(other) : isNumber(value) ? Number(value) : quote(value);
  return `compare(${access(path)}, ${bound}) ${sign} 0`;
}

export function writeComparison({ path, test, value }: Comparison): string {
  const other = referenceIn(value);
  const contains = `text(${access(path, '""')}).contains(${other ? `text(${access(other)})` : quote(value)})`;
  const empty = `${access(path, '""')} in ["", null, [], {}]`;
  const yes = `${access(path, 'false')} in [true, "true"]`;
  switch (test) {
    case 'is':
      return equality(path, value);
    case 'isNot':
      return `!(${equality(path, value)})`;
    case 'contains':
      return contains;
    case 'lacks':
      return `!${contains}`;
    case 'empty':
      return empty;
    case 'filled':
      return `!(${empty})`;
    case 'yes':
      return yes;
    case 'no':
      return `!(${yes})`;
    default:
      return ordering(path, ORDERS[test], value.trim());
  }
}

/** Throws on an escape that CEL has and JSON has not. */
function literalOf(token: string): string {
  return token[0] === '"' ? JSON.parse(token) : token[0] === "'" ? token.slice(1, -1) : token;
}

function pathOf(token: string): Path {
  const keys = token.matchAll(new RegExp(KEY, 'g')).map(([, name, index = '']) => name ?? literalOf(index));
  return [/^\w*/.exec(token)?.[0] ?? '', ...keys];
}

/** Tries the condition's own words in each comparison, so that reading cannot disagree with writing. */
function readWritten(condition: string): Comparison | undefined {
  const tokens = (condition.match(TOKEN) ?? []).filter((token) => !token.endsWith('('));
  const [first = '', ...others] = tokens.slice(0, 8);
  const path = pathOf(first);
  const values = others.map((token) => (/^[a-z]/i.test(token) ? `{{${pathOf(token).join('.')}}}` : literalOf(token)));
  // "is yes" and "is true" are written alike for a variable, and the first reads better.
  return TESTS.toReversed()
    .flatMap((test) => (isUnary(test) ? [''] : ['', ...values]).map((value) => ({ path, test, value })))
    .find((comparison) => writeComparison(comparison) === condition);
}

/** The simplest conditions as a person or a model writes them, such as `input.name != ''`. */
function readPlain(condition: string): Comparison | undefined {
  const { left, sign, right = '' } = PLAIN.exec(condition)?.groups ?? {};
  if (!left) return undefined;
  const [path, value] = [pathOf(left), literalOf(right)];
  if (referenceIn(value)) return undefined;
  const order = TESTS.find((test) => Object(ORDERS)[test] === sign);
  if (order) return (value === right ? isNumber : isDate)(value) ? { path, test: order, value } : undefined;
  const isEqual = sign === '==';
  if (value === '') return { path, test: isEqual ? 'empty' : 'filled', value };
  if (right === 'true' || right === 'false')
    return { path, test: isEqual === (right === 'true') ? 'yes' : 'no', value: '' };
  return { path, test: isEqual ? 'is' : 'isNot', value };
}

/** Nothing for a condition that the lists cannot express. */
export function readComparison(condition: string): Comparison | undefined {
  try {
    const read = readWritten(condition) ?? readPlain(condition);
    if (!read || !isReadable(read.path[0] ?? '')) return undefined;
    const fitsField = !/[\n\r]/.test(read.value) && read.path.every((key) => /^[^.]+$/.test(key));
    const isComplete = read.test in ORDERS ? isAmount(read.value) : isUnary(read.test) || read.value !== '';
    return fitsField && isComplete ? read : undefined;
  } catch {
    return undefined;
  }
}
