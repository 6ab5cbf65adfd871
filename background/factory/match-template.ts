import type { ToolTest } from '../../shared/made-tools.ts';
import type { Specification } from './requirement-analyzer.ts';
import { filterRows, groupRows, sortRows } from './templates/rows.ts';
import type { Template } from './templates/template.ts';
import { csvToRows, extractByPattern, rowsToCsv } from './templates/text.ts';
import { validateJson } from './templates/validate-json.ts';

const TEMPLATES = [validateJson, filterRows, sortRows, groupRows, extractByPattern, csvToRows, rowsToCsv];
const COMMON_WORDS =
  'a an the of to into in by on from with using and or as is are that its their it all every each given specified named tool return ' +
  'json data input text string array list table row item record object field column key property value name';

export interface TemplateMatch {
  code: string;
  tests: ToolTest[];
  does: string;
  /** False when the description asks for something in words that the template does not know. */
  isExact: boolean;
}

/** The input that plays each role. Every input must have one, or the code would ignore something that was asked for. */
function cast({ roles }: Template, { inputSchema }: Specification): Map<string, string> | undefined {
  const inputs = new Map(Object.entries(inputSchema.properties ?? {}));
  const casting = new Map<string, string>();
  for (const [role, { types, names, optional }] of Object.entries(roles)) {
    const [input] =
      [...inputs].find(([name, schema]) => names.test(name) && (types?.includes(Object(schema).type) ?? true)) ?? [];
    if (input !== undefined && inputs.delete(input)) casting.set(role, input);
    else if (!optional) return undefined;
  }
  return inputs.size === 0 ? casting : undefined;
}

function fill(template: Template, casting: Map<string, string>, specification: Specification): TemplateMatch {
  const { outputSchema, description } = specification;
  // `{ rows: object[] }` asks for the template's result under one key.
  const [wrapper, ...others] = template === validateJson ? [] : Object.keys(outputSchema?.properties ?? {});
  const key = others.length === 0 ? wrapper : undefined;
  const roles = Object.keys(template.roles);
  const given = roles.map((role) => (casting.has(role) ? `input[${JSON.stringify(casting.get(role))}]` : 'undefined'));
  const call = `work(${given.join(', ')})`;
  const code = `function run(input) {\n  return ${key ? `{ ${JSON.stringify(key)}: ${call} }` : call};\n}\n\nfunction work(${roles.join(', ')}) {${template.body}\n}`;
  const tests = template.tests
    .filter(({ input }) => Object.keys(input).every((role) => casting.has(role)))
    .map(({ input, output }) => ({
      input: Object.fromEntries(Object.entries(input).map(([role, value]) => [casting.get(role), value])),
      output: key ? { [key]: output } : output,
    }));
  const known = new Set(
    `${COMMON_WORDS} ${template.words} ${[...casting.values()].join(' ').toLowerCase()}`.split(' '),
  );
  const words = description.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return {
    code,
    tests,
    does: template.does,
    isExact: words.every((word) => known.has(word) || known.has(word.replace(/s$/, ''))),
  };
}

export function matchTemplate(specification: Specification): TemplateMatch | undefined {
  const { name, description, tools = [], sites = [] } = specification;
  if (tools.length + sites.length > 0) return undefined;
  const matches = TEMPLATES.filter(({ about }) => about.test(`${name.replaceAll('_', ' ')}\n${description}`)).flatMap(
    (template) => {
      const casting = cast(template, specification);
      return casting ? fill(template, casting, specification) : [];
    },
  );
  return matches.find(({ isExact }) => isExact) ?? matches[0];
}
