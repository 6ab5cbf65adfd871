import type { Entry, EntryBody } from '../../shared/entries.ts';
import type { Scope } from '../tools/tool.ts';

/** The conversation as the loop holds it, so that a failed save loses nothing from the prompt. */
export class Transcript {
  constructor(
    private readonly scope: Scope,
    readonly entries: Entry[],
  ) {}

  async append<Body extends EntryBody>(body: Body): Promise<Entry<Body>> {
    const entry = await this.scope.run.append(body, this.scope.seq);
    this.entries.push(entry);
    return entry;
  }

  async amend<Stored extends Entry>(entry: Stored, change: Partial<Stored>): Promise<void> {
    await this.scope.run.write(Object.assign(entry, change));
  }
}
