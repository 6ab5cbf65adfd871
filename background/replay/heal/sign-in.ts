import type { Run } from '../../runs/run.ts';
import { errorOf } from '../../tools/results.ts';
import type { Execution } from '../../workflow/execution.ts';

interface SignIn {
  done: Promise<void>;
  endedAt?: number;
}

/** A run's rows share their sign-in, so they wait for one handover. */
const signIns = new WeakMap<Run['grants'], SignIn>();

export async function signIn({ scope }: Execution, since: number): Promise<void> {
  const last = signIns.get(scope.run.grants);
  if (last && (last.endedAt ?? Infinity) > since) return last.done;
  const handOver = async (): Promise<void> => {
    const step = await scope.execute('ask_user', {
      question: 'The site wants you to sign in. The workflow goes on afterwards.',
      kind: 'handover',
    });
    if (step.status !== 'done') throw errorOf(step);
    started.endedAt = Date.now();
  };
  const started: SignIn = { done: handOver() };
  signIns.set(scope.run.grants, started);
  return started.done;
}
