// Turns a finished run into an ordinary workflow. It needs no model.
import type { Entry } from '../../../shared/entries.ts';
import { ValidationError } from '../../../shared/errors.ts';
import type { Draft } from '../../../shared/replay-api.ts';
import { cellText, type Row } from '../../../shared/sheets/table.ts';
import { shortened } from '../../../shared/tokens.ts';
import type { Workflow, WorkflowNode } from '../../../shared/workflow.ts';
import { fillInText } from '../../workflow/templates.ts';
import { remember } from '../remember.ts';
import { givenIn, withCorrections } from './demonstration.ts';
import { foldLoops } from './fold-loops.ts';
import { moveOf, stepsOf } from './moves.ts';
import { NodeWriter } from './node-writer.ts';
import { contentOf, readsOfUserFiles, rowsIn } from './user-files.ts';
import { Inputs } from './values.ts';

const QUESTION =
  /[?？]|^\W*(?:what|which|who|when|where|why|how|is|are|does)\b|\b(?:summari[sz]e|tell me|compare|explain|translate)\b|总结|什么|多少|告诉/i;

const NAMING = /(?:^|[\s_])(?:id|sku|code|name|title|e-?mail)$|名称|编号|标题/i;
const PASSING =
  /^#$|(?:^|[\s_])(?:rank|position|pos|place|index|no|price|cost|stock|count|score|points|votes|date|time|age)\.?$|排名|序号|价格/i;

function inOrder(nodes: WorkflowNode[]): Pick<Workflow, 'nodes' | 'edges'> {
  return { nodes, edges: nodes.slice(1).map(({ id }, index) => ({ from: nodes[index]?.id ?? '', to: id })) };
}

/** The column that tells the rows apart. A link outlasts a title, which can be edited, and that a rank or a price. */
function keyOf(rows: Row[]): string | undefined {
  const unique = Object.keys(rows[0] ?? {}).filter(
    (column) => new Set(rows.map((row) => cellText(row[column]) || undefined).filter(Boolean)).size === rows.length,
  );
  const link = unique.find((column) => /^https?:/.test(cellText(rows[0]?.[column])));
  return (
    link ?? unique.find((column) => NAMING.test(column)) ?? unique.find((column) => !PASSING.test(column)) ?? unique[0]
  );
}

/** What END gives. The run's own answer is never it: it is read, or written, again each time. */
async function outputFor(
  writer: NodeWriter,
  inputs: Inputs,
  answer: string,
  end: number,
  hasCommit: boolean,
): Promise<unknown> {
  const last = writer.results.at(-1);
  const rows: Row[] = last?.step.tool === 'extract' ? Object(last.step.data).rows : [];
  const key = keyOf(rows);
  if (last && key && !hasCommit) {
    // Each input has a table of its own, or a search for other words would count every row as removed.
    const table = [crypto.randomUUID(), ...Object.keys(inputs.properties).map((name) => `{{input.${name}}}`)].join(' ');
    await remember(fillInText(table, { input: inputs.values }), key, rows, true);
    const parameters = { table, key, rows: `{{nodes.${last.id}.rows}}`, complete: `{{nodes.${last.id}.complete}}` };
    return `{{nodes.${writer.add('changes', 'TOOL', { toolName: 'remember', parameters }, end)}}}`;
  }
  const figures = [...new Set(answer.match(/[\w-]*\d(?:[\w.,-]*\w)?/g))].filter((figure) => !inputs.mentions(figure));
  const isQuestion = !hasCommit && answer !== '' && QUESTION.test(inputs.request);
  if (last && !hasCommit) return `{{nodes.${last.id}}}`;
  if (isQuestion && figures.length !== 1) return writer.askModel('Answer the user.', end);
  // A job that was done is not failed for want of a figure to report.
  const read = figures.flatMap((figure) => writer.readFromPage(figure, end, hasCommit) ?? []);
  if (isQuestion && read.length === 0) return writer.askModel('Answer the user.', end);
  return read.length > 1 ? read : read[0];
}

export async function draftWorkflow(entries: readonly Entry[]): Promise<Draft> {
  const request = entries.flatMap((entry) => (entry.type === 'user' && !entry.parent ? entry.text : [])).join('\n');
  const endings = entries.filter((entry) => entry.type === 'end');
  const steps = request ? stepsOf(entries) : withCorrections(stepsOf(entries));
  const reads = readsOfUserFiles(steps);
  const attached = entries.flatMap((entry) => (entry.type === 'user' ? (entry.attached ?? []) : []));
  const files = { text: [...attached, ...reads.map(contentOf)].join('\n'), rows: rowsIn(reads) };
  const inputs = new Inputs(request || givenIn(steps).join('\n'), entries[0]?.at ?? Date.now(), files);
  // A run that only read a file and answered has to read it again.
  const acts = steps.some(({ effect }) => effect === 'write');
  const moves = steps.flatMap((step) => (acts && reads.includes(step) ? [] : (moveOf(step, inputs) ?? [])));
  const startUrl = steps.find(({ trace }) => trace)?.trace?.from;
  if (moves.length === 0 && !startUrl)
    throw new ValidationError('This conversation did nothing that a workflow could repeat.');

  const writer = new NodeWriter(steps, inputs, !request);
  const firstOnPage = moves.find(({ step }) => step.trace);
  if (startUrl && !(firstOnPage?.args && 'url' in firstOnPage.args)) writer.writeOpening(startUrl);
  const end = (entries.at(-1)?.seq ?? 0) + 1;
  const parts = foldLoops(moves);
  for (const [index, part] of parts.entries()) {
    const next = parts[index + 1];
    if ('body' in part) writer.writeLoop(part, (next && ('body' in next ? next.body[0] : next)?.step.seq) ?? end);
    else writer.writeMove(part);
  }
  const output = await outputFor(
    writer,
    inputs,
    endings.at(-1)?.text ?? '',
    end,
    moves.some(({ step }) => step.commit),
  );

  const wording = inputs.within(request, { anyCase: true });
  const workflow: Workflow = {
    format: 1,
    id: crypto.randomUUID(),
    name: shortened(wording.replace(/\{\{.*?\}\}/g, '…').replace(/\s+/g, ' '), 14) || 'Recorded job',
    inputs: { type: 'object', properties: inputs.properties },
    learned: {
      request: wording,
      ms: endings.reduce((sum, { ms }) => sum + ms, 0),
      tokens: endings.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0),
      sent: inputs.values,
    },
    ...inOrder([
      { id: 'start', type: 'START', config: {} },
      ...writer.nodes,
      { id: 'end', type: 'END', config: output === undefined ? {} : { output } },
    ]),
  };
  return { workflow, review: writer.review };
}
