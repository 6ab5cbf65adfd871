import type { Entry, EntryBody } from '../../shared/entries.ts';
import type { Question } from '../../shared/questions.ts';
import type { Tabs } from '../storage/run-records.ts';
import { type Reply, Run } from './run.ts';

/** A part of a run that has tabs of its own. Its grants, usage, secrets, log and questions are the trunk's. */
export class Branch extends Run implements Disposable {
  override readonly secrets: Run['secrets'];
  override readonly concealed: Run['concealed'];

  constructor(
    private readonly trunk: Run,
    tabs: Tabs,
  ) {
    super({ ...trunk.record, id: crypto.randomUUID(), tabs }, 0, () => {});
    ({ secrets: this.secrets, concealed: this.concealed } = trunk);
    ({ budget: this.budget, modelChoice: this.modelChoice } = trunk);
    trunk.signal.addEventListener('abort', () => this.abort('Stopped.'), { signal: this.signal });
    if (trunk.signal.aborted) this.abort('Stopped.');
  }

  override emit(...event: Parameters<Run['emit']>): void {
    this.trunk.emit(...event);
  }

  override get nextSeq(): number {
    return this.trunk.nextSeq;
  }

  override place<Body extends EntryBody>(body: Body, parent?: number): Entry<Body> {
    return this.trunk.place(body, parent);
  }

  override save(): Promise<void> {
    return this.trunk.save();
  }

  override ask<Asked extends Question>(question: Asked, signal = this.signal): Promise<Reply<Asked>> {
    return this.trunk.ask(question, signal);
  }

  override get isHandedOver(): boolean {
    return this.trunk.isHandedOver;
  }

  /** Cancel on the debugging banner of any branch's tab means the whole run. */
  override stop(reason?: string): void {
    this.trunk.stop(reason);
  }

  [Symbol.dispose](): void {
    this.abort('The branch has ended.');
  }
}
