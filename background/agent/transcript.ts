import type { Entry, EntryBody } from '../../shared/entries.ts';
import type { Run } from '../runs/run.ts';

/** The conversation as the loop holds it, so that a failed save loses nothing from the prompt. */
export class Transcript {
  constructor(
    private readonly run: Run,
    readonly entries: Entry[],
  ) {}

  async append<Body extends EntryBody>(body: Body): Promise<Entry<Body>> {
    const entry = await this.run.append(body);
    this.entries.push(entry);
    return entry;
  }

  async amend<Stored extends Entry>(entry: Stored, change: Partial<Stored>): Promise<void> {
    await this.run.write(Object.assign(entry, change));
  }
}
