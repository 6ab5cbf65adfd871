import { commandOf } from '../../shared/command-name.ts';
import { NotFoundError, ValidationError } from '../../shared/errors.ts';
import { type SavedWorkflow, Workflow } from '../../shared/workflow.ts';
import { eraseWorkflow, readWorkflows, writeWorkflow } from '../storage/workflows.ts';

const KEPT_RUNS = 20;

/** The saved workflows, kept in memory. */
export class WorkflowLibrary {
  readonly #saved = new Map<string, SavedWorkflow>();
  readonly #listeners: (() => void)[] = [];
  readonly ready = this.load();

  async load(): Promise<void> {
    const all = await readWorkflows();
    this.#saved.clear();
    for (const saved of all) this.#saved.set(saved.id, saved);
    this.#announce();
  }

  all(): SavedWorkflow[] {
    return [...this.#saved.values()].sort((a, b) => a.workflow.name.localeCompare(b.workflow.name));
  }

  /** By its id, its name or its `/command`. */
  find(key: string): SavedWorkflow | undefined {
    return this.#saved.get(key) ?? this.all().find(({ workflow }) => commandOf(workflow.name) === commandOf(key));
  }

  get(key: string): SavedWorkflow {
    const saved = this.find(key);
    if (!saved) throw new NotFoundError(`No saved workflow is called "${key}".`);
    return saved;
  }

  /** Adds a workflow that has been validated, or with `id` stores the next version of one. Nothing else is replaced. */
  async save(file: unknown, id?: string): Promise<SavedWorkflow> {
    const workflow = Workflow.parse(file);
    const before = id === undefined ? undefined : this.get(id);
    const namesake = this.find(workflow.name);
    if (namesake && namesake !== before) {
      throw new ValidationError(
        `name: a workflow called "${namesake.workflow.name}" is saved already. Choose another name.`,
      );
    }
    const saved: SavedWorkflow = {
      id: crypto.randomUUID(),
      triggers: {},
      runs: [],
      ...before,
      proposal: undefined,
      workflow,
      updatedAt: Date.now(),
    };
    workflow.version = before ? (Number(before.workflow.version) || 0) + 1 : (workflow.version ?? 1);
    // Batches remember their rows by the id, or else by the name, so a new name must not lose them.
    if (before && (before.workflow.id || before.workflow.name !== workflow.name))
      workflow.id ??= before.workflow.id ?? before.workflow.name;
    await writeWorkflow(saved);
    this.#saved.set(saved.id, saved);
    this.#announce();
    return saved;
  }

  async update(id: string, change: Partial<Omit<SavedWorkflow, 'id' | 'workflow'>>): Promise<SavedWorkflow> {
    const saved = Object.assign(this.get(id), change);
    await writeWorkflow(saved);
    if (change.triggers) this.#announce();
    return saved;
  }

  async noteRun(id: string, conversationId: string): Promise<void> {
    await this.update(id, { runs: [conversationId, ...this.get(id).runs].slice(0, KEPT_RUNS) });
  }

  async delete(id: string): Promise<void> {
    await eraseWorkflow(id);
    this.#saved.delete(id);
    this.#announce();
  }

  /** Calls the listener once the library is loaded, and when a workflow or its triggers change. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
