import { sentenceOf } from '../../shared/call-sentence.ts';
import type { Entry, Step } from '../../shared/entries.ts';
import type { Run } from '../runs/run.ts';
import { readEntries } from '../storage/journal.ts';
import { describeCall, wasWritten } from '../tools/results.ts';
import type { Transcript } from './transcript.ts';

/** A batch is told by the steps in it that were begun, as only those know the names of their controls. */
async function describeLost(step: Entry<Step>): Promise<string> {
  const later = step.tool === 'batch' ? await readEntries(step.conversationId, step.seq) : [];
  const inner = later.filter((entry) => entry.type === 'step').filter(({ parent }) => parent === step.seq);
  return (inner.length > 0 ? inner : [step]).map(sentenceOf).join('\n');
}

/** Closes the steps that a dead worker left open. A write that was sent is never repeated without the user's word. */
export async function settleInterruptedSteps(run: Run, transcript: Transcript): Promise<void> {
  const [last, ending] = transcript.entries.slice(-2);
  // A browser that quits closes its tabs first, so the worker may live just long enough to record the loss.
  const lost = ending?.type === 'end' && ending.status === 'unfinished' ? last : undefined;
  const open = transcript.entries
    .filter((entry) => entry.type === 'step')
    .filter((step) => step.status === 'running' || (step === lost && step.status === 'unknown'));
  for (const step of open) {
    if (!wasWritten(step)) {
      await transcript.amend(step, { status: 'failed', text: 'Errand was restarted during this call. Make it again.' });
      continue;
    }
    const { choice } = await run.ask({ kind: 'unknown', action: await describeLost(step) });
    if (choice === 'stop') {
      await transcript.amend(step, {
        status: 'unknown',
        text: 'It may have taken effect: check before doing it again.',
      });
      run.stop();
      run.signal.throwIfAborted();
    }
    const verdict = choice === 'happened' ? 'happened: do not repeat it' : 'did not happen: do it again';
    const text = `Errand was restarted during ${describeCall(step)}. The user says that it ${verdict}.`;
    await transcript.amend(step, { status: choice === 'happened' ? 'done' : 'failed', text });
    await transcript.append({ type: 'note', text });
  }
}
