// Tool calls that a model wrote as text.
import JSON5 from 'json5';
import { z } from 'zod';
import type { ToolCall } from '../../shared/entries.ts';
import { messageOf } from '../../shared/errors.ts';

type Call = Omit<ToolCall, 'id'>;

interface Block {
  start: number;
  end: number;
  source: string;
  calls: Call[];
  problem?: string;
}

export interface CallsInText {
  /** What comes before the calls. Anything from an invented result onwards is gone. */
  prose: string;
  calls: Call[];
  /** The JSON of the blocks that `calls` came from. */
  sources: string[];
  /** Why the blocks that end the reply cannot run. */
  problem?: string;
  /** There was a block with prose after it, which makes it an example. */
  hasExample: boolean;
}

export const CALL_FORM = '{"tool": NAME, "args": {…}}';

const OPENING = /(?:```(?:json5?|tool_call|tool)?|<tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>|^)\s*(?=\{|\[\s*\{)/gim;
const CLOSING = /\s*(?:```(?!json)|<\/tool_call>)?/y;
const INVENTED_RESULT = /\[Tool Output from |<tool_response>/;
const FOREIGN_CALL = /<function=|<[｜|]tool.calls?.(?:begin|section)|<invoke name=/;

/** Finds the end of the value at `start`, minding strings, and escapes the raw line breaks in them. */
function scanValue(text: string, start: number): { json: string; end: number } | undefined {
  let json = '';
  let depth = 0;
  let quote = '';
  for (let i = start; i < text.length; i++) {
    const char = text.charAt(i);
    if (!quote) {
      if (char === '`') return undefined;
      if (char === '"' || char === "'") quote = char;
      else if (char === '{' || char === '[') depth++;
      else if (char === '}' || char === ']') depth--;
      json += char;
      if (depth === 0) return { json, end: i + 1 };
    } else if (char === '\\') {
      json += char + text.charAt(++i);
    } else {
      if (char === quote) quote = '';
      json += char < ' ' ? JSON.stringify(char).slice(1, -1) : char;
    }
  }
  return undefined;
}

/** JSON5 covers the slips that have one reading: single quotes, bare keys, trailing commas. Nothing is guessed. */
export function parseArguments(given: unknown): Call['args'] {
  let args = given;
  // Arguments arrive in a string, and from some models in a string in that string.
  for (let depth = 0; depth < 2 && typeof args === 'string'; depth++) {
    const text = args.trim();
    const scanned = scanValue(text, 0);
    args = text ? JSON5.parse(scanned?.end === text.length ? scanned.json : text) : null;
  }
  const parsed = z.record(z.string(), z.unknown()).safeParse(args ?? {});
  if (parsed.success) return parsed.data;
  throw new Error('the arguments must be one JSON object');
}

function toCall(value: unknown): Call {
  const { tool, name, args, arguments: alias, parameters, ...others } = z.looseObject({}).parse(value);
  const toolName = tool ?? name;
  if (typeof toolName !== 'string') throw new Error('"tool" must be a name');
  const stray = Object.keys(others).filter((key) => key !== 'id');
  if (stray.length > 0) throw new Error(`${stray.join(', ')} must be inside "args"`);
  return { tool: toolName, args: parseArguments(args ?? alias ?? parameters) };
}

/** Tells a call, even a broken one, from JSON that is part of an answer. */
function looksLikeCall(source: string, toolNames: ReadonlySet<string>): boolean {
  const [tool, name] = ['tool', 'name'].map(
    (key) => RegExp(`[{,]\\s*["']?${key}["']?\\s*:\\s*["']?([\\w.-]+)`).exec(source)?.[1],
  );
  const hasArguments = /\b(?:args|arguments|parameters)["']?\s*:/.test(source);
  return tool ? hasArguments || toolNames.has(tool) : hasArguments && toolNames.has(name ?? '');
}

function findBlocks(text: string, toolNames: ReadonlySet<string>): Block[] {
  const blocks: Block[] = [];
  const opening = new RegExp(OPENING);
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const from = opening.lastIndex;
    const scanned = scanValue(text, from);
    const nextFence = text.indexOf('```', from);
    const valueEnd = scanned?.end ?? (nextFence < 0 ? text.length : nextFence);
    const source = text.slice(from, valueEnd);
    CLOSING.lastIndex = valueEnd;
    const end = valueEnd + (CLOSING.exec(text)?.[0].trimEnd().length ?? 0);
    opening.lastIndex = end;
    const isQuotation = text
      .slice(text.lastIndexOf('\n', found.index) + 1, found.index)
      .trimStart()
      .startsWith('>');
    if (isQuotation || !looksLikeCall(source, toolNames)) continue;
    const block: Block = { start: found.index, end, source, calls: [] };
    try {
      if (!scanned) throw new Error('its JSON is unfinished');
      block.calls = [JSON5.parse(scanned.json)].flat().map(toCall);
    } catch (error) {
      block.problem = messageOf(error);
    }
    blocks.push(block);
  }
  return blocks;
}

/** Only the blocks that end a reply are calls. */
export function parseToolCommand(reply: string, toolNames: ReadonlySet<string>): CallsInText {
  const all = findBlocks(reply, toolNames);
  const gapAfter = (index: number): string => reply.slice(all[index]?.end, all[index + 1]?.start);
  const invented = all.findIndex((_, index) => INVENTED_RESULT.test(gapAfter(index)));
  const blocks = invented < 0 ? all : all.slice(0, invented + 1);
  let first = blocks.length;
  while (first > 0 && (first - 1 === invented || /^[\s`,]*$/.test(gapAfter(first - 1)))) first--;

  const ending = blocks.slice(first);
  const problem =
    ending.find((block) => block.problem)?.problem ??
    (ending.length === 0 && FOREIGN_CALL.test(reply) ? 'it is in a format that Errand does not read' : undefined);
  return {
    prose: (problem ? reply.slice(0, ending.at(-1)?.end) : reply.slice(0, ending[0]?.start)).trim(),
    calls: problem ? [] : ending.flatMap((block) => block.calls),
    sources: ending.map((block) => block.source),
    problem,
    hasExample: first > 0,
  };
}

export function writeCall({ tool, args }: Call): string {
  return `\`\`\`json\n${JSON.stringify({ tool, args })}\n\`\`\``;
}
