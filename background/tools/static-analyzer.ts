// Catches mistakes early, with a line number. It is not the security boundary: the sandbox is.
import { type AnyNode, type Node, type Program, parse } from 'acorn';
import { full, fullAncestor } from 'acorn-walk';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import type { ScriptTool } from '../../shared/made-tools.ts';
import { SANDBOX_APIS } from '../../shared/sandbox.ts';

type Script = Pick<ScriptTool, 'code' | 'tools' | 'sites' | 'constraints'>;

const MAX_ALLOCATION = 50_000_000;
const UNAVAILABLE: [names: string, reason: string][] = [
  ['require process fs child_process Deno Bun Buffer', 'there are no files, processes or modules'],
  ['eval Function', 'code may not be built from text'],
  [
    'chrome window document navigator localStorage sessionStorage indexedDB DOMParser',
    'pages are reached through tools',
  ],
  ['XMLHttpRequest WebSocket EventSource Worker importScripts', 'the network is reached through fetch'],
  ['setTimeout setInterval', 'there are no timers; the wait_for tool waits for a page'],
  ['URL URLSearchParams TextEncoder TextDecoder Intl atob btoa structuredClone', 'only the language itself is there'],
];

function problemAt(node: Node, problem: string): ValidationError {
  return new ValidationError(`Line ${node.loc?.start.line}: ${problem}`);
}

function declaredNames(program: Program): Set<string> {
  const names = new Set<string>();
  // The walker calls a name that is being bound a `VariablePattern`.
  full(program, (node, _, type) => {
    if (node.type === 'Identifier' && type === 'VariablePattern') names.add(node.name);
  });
  return names;
}

function neverEnds(node: AnyNode): boolean {
  if (node.type !== 'WhileStatement' && node.type !== 'DoWhileStatement' && node.type !== 'ForStatement') return false;
  if (node.test && !(node.test.type === 'Literal' && node.test.value)) return false;
  let canLeave = false;
  full(node.body, ({ type }) => {
    canLeave ||= ['BreakStatement', 'ReturnStatement', 'ThrowStatement', 'YieldExpression'].includes(type);
  });
  return !canLeave;
}

function allocatesTooMuch(node: AnyNode): boolean {
  if (node.type !== 'NewExpression' && node.type !== 'CallExpression') return false;
  const callee = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
  const [size] = node.arguments;
  const allocates = callee.type === 'Identifier' && /Array|^repeat$|^pad(?:Start|End)$/.test(callee.name);
  return allocates && size?.type === 'Literal' && Number(size.value) > MAX_ALLOCATION;
}

function problemWithGlobal(name: string, parent: AnyNode | undefined, script: Script): string | undefined {
  const reason = UNAVAILABLE.find(([names]) => names.split(' ').includes(name))?.[1];
  if (reason) return `${name} is not available: ${reason}`;
  const api = SANDBOX_APIS.find((known) => known === name);
  if (api && script.constraints?.allowedAPIs?.includes(api) === false) return `${name} is not in allowedAPIs`;
  if (name === 'fetch' && !script.sites?.length)
    return 'fetch needs the sites that it reaches to be declared in "sites"';
  if (name !== 'tools' || parent?.type !== 'MemberExpression' || parent.computed) return undefined;
  const tool = parent.property.type === 'Identifier' ? parent.property.name : '';
  return script.tools?.includes(tool) ? undefined : `tools.${tool} is not declared in "tools"`;
}

/** Throws at the first problem. */
export function analyzeCode(script: Script): void {
  let program: Program;
  try {
    program = parse(script.code, { ecmaVersion: 2024, locations: true });
  } catch (error) {
    throw new ValidationError(`Syntax error: ${messageOf(error)}`);
  }
  const declared = declaredNames(program);
  if (!declared.has('run')) throw new ValidationError('The code must define function run(input)');
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type === 'ImportExpression') throw problemAt(node, 'there are no modules to import');
    if (neverEnds(node)) throw problemAt(node, 'this loop never ends');
    if (allocatesTooMuch(node)) throw problemAt(node, 'this takes more memory than a tool has');
    const problem =
      node.type === 'Identifier' && !declared.has(node.name) && problemWithGlobal(node.name, ancestors.at(-2), script);
    if (problem) throw problemAt(node, problem);
  });
}
