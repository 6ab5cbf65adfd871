// The manual's tool reference, written from what `errand mcp` lists.
import type { Tool } from '@modelcontextprotocol/client';
import type { JSONSchema7, JSONSchema7Definition } from 'json-schema';

const INTRODUCTION = `# Tool reference

Every built-in tool, as a model is told about it. \`npm run docs:tools\` writes this page from the declarations, and a test
fails when it is stale. A \`Target\` is \`{role?, name, near?}\`. [The browser tools](browser.md) and [Tools](tools.md) say more.

A tool that _reads_ changes nothing. One that is _idempotent_ is safe to repeat. One that _writes_ is never repeated by itself.`;

function fieldsOf({ properties = {}, required = [] }: JSONSchema7): string {
  return Object.entries(properties)
    .map(([name, field]) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(field)}`)
    .join(', ');
}

function typeOf(schema: JSONSchema7Definition | undefined): string {
  if (typeof schema !== 'object') return 'any';
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' | ');
  if (schema.type === 'array') return `Array<${typeOf([schema.items].flat()[0])}>`;
  if (schema.properties) return 'near' in schema.properties ? 'Target' : `{${fieldsOf(schema)}}`;
  return [schema.type ?? 'any'].flat().join(' | ');
}

function sectionOf({ name, description = '', inputSchema, annotations }: Tool): string {
  const effect = annotations?.readOnlyHint ? 'Reads' : annotations?.idempotentHint ? 'Idempotent' : 'Writes';
  const signature = `${name}({${fieldsOf(inputSchema as JSONSchema7)}})`;
  return `## ${name}\n\n_${effect}._ ${description.replace(/[*<[]/g, '\\$&')}\n\n\`\`\`\n${signature}\n\`\`\``;
}

export function toolReference(tools: Tool[]): string {
  const sorted = tools.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  return `${[INTRODUCTION, ...sorted.map(sectionOf)].join('\n\n')}\n`;
}
