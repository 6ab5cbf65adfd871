import type { Run } from '../runs/run.ts';
import { callLine } from './compact.ts';
import type { Transcript } from './transcript.ts';

/** Closes the steps that a dead worker left open. A write that was sent is never repeated without the user's word. */
export async function settleInterruptedSteps(run: Run, transcript: Transcript): Promise<void> {
  const open = transcript.entries.filter((entry) => entry.type === 'step').filter(({ status }) => status === 'running');
  for (const step of open) {
    const inner = open.find(({ parent }) => parent === step.seq);
    if (step.effect !== 'write' || !step.sent || inner) {
      const text = 'Errand was restarted during this call. Look at the page to see how far it got.';
      await transcript.amend(step, { status: 'failed', text });
      continue;
    }
    const { choice } = await run.ask({ kind: 'unknown', action: callLine(step) });
    if (choice === 'stop') {
      await transcript.amend(step, {
        status: 'unknown',
        text: 'This may have taken effect. Check before doing it again.',
      });
      run.stop();
      run.signal.throwIfAborted();
    }
    const text = `Errand was restarted during ${callLine(step)}. The user says that it ${choice === 'happened' ? 'happened: do not repeat it' : 'did not happen: do it again'}.`;
    await transcript.amend(step, { status: choice === 'happened' ? 'done' : 'failed', text });
    await transcript.append({ type: 'note', text });
  }
}
