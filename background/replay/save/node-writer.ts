import type { Entry, Step } from '../../../shared/entries.ts';
import type { Review } from '../../../shared/replay-api.ts';
import { cellText } from '../../../shared/sheets/table.ts';
import type { NodeConfig, NodeType, WorkflowNode } from '../../../shared/workflow.ts';
import { echoOf } from '../../browser/echo.ts';
import { pageLinesOf } from '../../browser/observed-lines.ts';
import { idsIn, opensRecord, withPathInputs, withQueryInputs } from './addresses.ts';
import { choiceIn } from './demonstration.ts';
import { type Loop, mapValues } from './fold-loops.ts';
import type { Move } from './moves.ts';
import { anchorFor, checkFor, READ_ANCHORED } from './page-text.ts';
import { servesRow } from './row-controls.ts';
import { type Inputs, pathIn, standalone } from './values.ts';

/** So many words that were neither asked for nor read are the model's own writing. */
const PROSE_WORDS = 8;
const MASK = '••••';
const FIELD_ROLES = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
/** Controls that are named for one record, or one choice, of many. */
const PICKS: Record<string, string | undefined> = { link: 'link', option: 'choice', radio: 'choice' };

function isProse(text: string): boolean {
  return (
    [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)].filter(({ isWordLike }) => isWordLike)
      .length >= PROSE_WORDS
  );
}

/** An address that names one record, which every run would then open. */
function fixedPage(url: string): string[] {
  return idsIn(url.replace(/\{\{.*?\}\}/g, '')).length > 0 ? [`page: ${url}`] : [];
}

/** Writes the nodes for a run's moves, in order, working out where each value should come from. */
export class NodeWriter {
  /** Each with the place of the step that it follows, so that a read goes where its page was showing. */
  readonly #placed: { node: WorkflowNode; after: number }[] = [];
  readonly review: Review[] = [];
  /** The results that later steps may refer to. */
  readonly results: { id: string; step: Entry<Step> }[] = [];
  readonly #reads = new Map<string, string>();
  /** For each line of a page, the first step that showed it. */
  readonly #firstShown = new Map<string, number>();
  /** The values in the form that is being filled in. Its other fields are not named for them. */
  readonly #justEntered = new Set<string>();

  constructor(
    private readonly steps: Entry<Step>[],
    private readonly inputs: Inputs,
    private readonly isRecording: boolean,
  ) {
    for (const step of steps.toReversed()) for (const line of pageLinesOf(step)) this.#firstShown.set(line, step.seq);
  }

  get nodes(): WorkflowNode[] {
    return this.#placed.toSorted((a, b) => a.after - b.after).map(({ node }) => node);
  }

  add<Type extends NodeType>(name: string, type: Type, config: NodeConfig<Type>, after: number): string {
    const base = name.replace(/[^\w-]/g, '_');
    const count = this.#placed.filter(({ node }) => node.id.replace(/-\d+$/, '') === base).length;
    const id = count > 0 ? `${base}-${count + 1}` : base;
    this.#placed.push({ node: { id, type, config } as WorkflowNode, after });
    return id;
  }

  /** The page that the job began on. */
  writeOpening(address: string): void {
    const url = withPathInputs(address, this.inputs);
    const nodeId = this.add('open', 'TOOL', { toolName: 'navigate_page', parameters: { url } }, 0);
    this.review.push(...fixedPage(url).map((text): Review => ({ kind: 'constant', nodeId, text })));
  }

  /** In a loop, `item` holds the values of the round that the move is from. */
  writeMove({ step, tool, args }: Move, item?: Record<string, string>, at = step.seq): void {
    const isInLoop = item !== undefined;
    if (!args) {
      const goal = `Do this one step, and nothing else: ${this.inputs.within(step.text.split('\n', 1)[0] ?? '')}`;
      this.review.push({ kind: 'model', nodeId: this.add('agent', 'AGENT', { goal }, at), text: goal });
      return;
    }
    const constants: string[] = [];
    const fields = step.trace ? ['value', 'near', 'url', 'name', 'text', 'promptText', 'paths'] : Object.keys(args);
    const hasRows = Object.values(step.trace?.elements ?? {}).some(({ row }) => row);
    const parameters = mapValues(
      args,
      (value, label, key) => {
        const source = this.#sourceOf(value, label, key, step, constants);
        // The row was known by one whole text. If "Ann Lee" is gone, "Mary Ann Lee" must not stand in.
        return key === 'near' && hasRows && source.includes('{{') ? `"${source}"` : source;
      },
      fields,
    );
    if (!tool.startsWith('fill') || 'submit' in args) this.#justEntered.clear();
    const isNew = (line: string): boolean => (this.#firstShown.get(line) ?? Infinity) >= step.seq;
    const check = step.trace && step.effect === 'write' ? checkFor(step, isNew, this.inputs, item) : undefined;
    // In a loop, the words that one round showed may be that round's own.
    const holdsEachRound =
      !isInLoop || !check?.text || !this.inputs.mentions(check.text.split(/\s/).findLast(Boolean) ?? '');
    const fresh = step.commit && !isInLoop && check?.text && this.#wasShown(check.text, step);
    const config = {
      toolName: tool,
      parameters: Object(parameters),
      ...(step.commit && { commit: true }),
      ...(check && holdsEachRound && { check: { ...check, ...(fresh && { fresh }) } }),
    };
    const id = this.add(tool, 'TOOL', config, at);
    if (step.data !== undefined && !isInLoop) this.results.push({ id, step });
    this.review.push(...constants.map((text): Review => ({ kind: 'constant', nodeId: id, text })));
  }

  writeLoop({ body, items }: Loop, until: number): void {
    const at = body[0]?.step.seq ?? 0;
    const values = items.flatMap(Object.values);
    const source = this.#listHolding(items);
    const isAskedFor = values.length > 0 && values.every((value) => this.inputs.mentions(value));
    const over = source?.list ?? (isAskedFor ? this.inputs.add('items', items) : items);
    const id = this.add('each', 'LOOP_START', { over }, at);
    if (over === items)
      this.review.push({ kind: 'constant', nodeId: id, text: values.join(', ') || `${items.length} times` });
    const fieldOf = (name: string): string => source?.columns[name] ?? name;
    const item = Object.fromEntries(Object.entries(items[0] ?? {}).map(([name, value]) => [fieldOf(name), value]));
    for (const move of body) {
      const args = JSON.stringify(move.args).replace(/\{\{item\.(.+?)\}\}/g, (_, name) => `{{item.${fieldOf(name)}}}`);
      this.writeMove({ ...move, args: JSON.parse(args) }, item, at);
    }
    this.add('next', 'LOOP_END', {}, at);
    this.#loops.push([at, until]);
  }

  readonly #loops: [from: number, until: number][] = [];

  /** A reference to a node that reads the value from the page that showed it, if words beside it can find it again. */
  readFromPage(value: string, before: number, optional = false): string | undefined {
    const found = standalone(value);
    const shown = this.steps.findLast(
      (step) => step.seq < before && pageLinesOf(step).some((line) => found.test(line)),
    );
    const pattern = shown && anchorFor(value, pageLinesOf(shown));
    if (!pattern || this.#loops.some(([from, until]) => from <= shown.seq && shown.seq < until)) return undefined;
    const config = { code: READ_ANCHORED, tools: ['take_snapshot'], input: { pattern, ...(optional && { optional }) } };
    const id = this.#reads.get(value) ?? this.add('read', 'CODE', config, shown.seq + 0.5);
    this.#reads.set(value, id);
    return `{{nodes.${id}}}`;
  }

  /** Has a model write something again, from the request and from the pages that the run read. */
  askModel(task: string, before: number): string {
    const readings = this.steps
      .filter(({ tool, seq }) => tool === 'read_page' && seq < before)
      .map(({ seq }) => seq + 0.5);
    const sources = (readings.length > 0 ? readings : [before - 0.6]).map((at) => {
      const id = this.#reads.get(`page ${at}`) ?? this.add('page', 'TOOL', { toolName: 'read_page' }, at);
      this.#reads.set(`page ${at}`, id);
      return `{{nodes.${id}.markdown}}`;
    });
    const prompt = [`The user asked: ${this.inputs.within(this.inputs.request)}`, 'The pages:', ...sources, task].join(
      '\n',
    );
    const id = this.add('write', 'LLM', { prompt }, before - 0.4);
    this.review.push({ kind: 'model', nodeId: id, text: task });
    return `{{nodes.${id}}}`;
  }

  /** Whether the site had such words before the step, as a heading or a link can. */
  #wasShown(words: string, { seq }: Entry<Step>): boolean {
    const shows = echoOf([words]);
    return this.steps.some((step) => step.seq < seq && shows(step.text.split(/^Page: .*$/m)[1] ?? ''));
  }

  /** A control's name is the page's words, though they may hold a value that was given. */
  #nameOf(name: string, { tool, args, trace, commit }: Step, constants: string[]): string {
    const given = [args, ...(Object(args).elements ?? [])].map(({ target }) => Object(target));
    const element = [...Object.values(trace?.elements ?? {}), ...given].find((one) => one.name === name);
    const role = element?.role;
    const isLink = !role && tool === 'click' && !commit && trace?.from !== trace?.to;
    const label = PICKS[isLink ? 'link' : role];
    const record = label && this.inputs.recordFor(name, trace?.to ?? '', label);
    const isField = tool.startsWith('fill') && (!role || FIELD_ROLES.includes(role));
    const source = record || this.inputs.withinPageText(name, isField ? this.#justEntered : undefined);
    // A fill lists its own value.
    const picks = label === 'choice' || (label === 'link' && opensRecord(trace) && !servesRow(element));
    if (picks && tool === 'click' && source === name) constants.push(`${label}: ${name}`);
    return source;
  }

  #sourceOf(value: string, label: string, key: string, step: Entry<Step>, constants: string[]): string {
    const { inputs } = this;
    const [, passing] = /\{\{secret:((?:typed|answer)-\w{4})\}\}/.exec(value) ?? [];
    if (passing) constants.push(`${label}: add a secret called "${passing}" for this site`);
    if (/\{\{(?:secret:|item\.)/.test(value)) return value;
    const choice = this.isRecording && choiceIn(step, key, value, inputs);
    if (choice) return choice;
    if (key === 'url') {
      const url = this.#fromResult(value) ?? withQueryInputs(withPathInputs(value, inputs), inputs);
      constants.push(...fixedPage(url));
      return url;
    }
    if (step.trace && (key === 'name' || key === 'text')) return this.#nameOf(value, step, constants);
    if (key === 'value') this.#justEntered.add(value);
    if (value === MASK) {
      constants.push(`${label}: add a secret called "password" for this site`);
      return '{{secret:password}}';
    }
    const known = inputs.referenceFor(value, label) ?? this.#fromResult(value);
    if (known) return known;
    const isChoice =
      key === 'near' ||
      /^(?:true|false|)$/.test(value) ||
      Object.values(step.trace?.elements ?? {}).some((element) => element.name === label && element.isChoice);
    const read = isChoice ? undefined : this.readFromPage(value, step.seq);
    if (read) return read;
    if (!isChoice && isProse(value.replace(/\{\{.*?\}\}/g, '')))
      return this.askModel(`Write only the text for the field "${label}".`, step.seq);
    const partly = inputs.within(value);
    if (partly === value) constants.push(`${label}: ${value}`);
    return partly;
  }

  #fromResult(value: string): string | undefined {
    for (const { id, step } of this.results.toReversed()) {
      const path = pathIn(step.data, value);
      if (path !== undefined) return `{{nodes.${id}${path}}}`;
    }
    return undefined;
  }

  /** An earlier result whose rows are exactly the loop's items, and its name for each of their fields. */
  #listHolding(items: Record<string, string>[]): { list: string; columns: Record<string, string> } | undefined {
    for (const { id, step } of this.results.toReversed()) {
      const path = Array.isArray(step.data) ? '' : '.rows';
      const rows: unknown = path ? Object(step.data).rows : step.data;
      if (!Array.isArray(rows) || rows.length !== items.length) continue;
      const columnOf = (name: string): string | undefined =>
        Object.keys(Object(rows[0])).find((column) =>
          items.every((item, index) => item[name] === cellText(rows[index]?.[column])),
        );
      const columns = Object.keys(items[0] ?? {}).map((name) => [name, columnOf(name)]);
      if (columns.length > 0 && columns.every(([, column]) => column))
        return { list: `{{nodes.${id}${path}}}`, columns: Object.fromEntries(columns) };
    }
    return undefined;
  }
}
