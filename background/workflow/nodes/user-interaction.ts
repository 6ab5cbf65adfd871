import { errorOf } from '../../tools/results.ts';
import type { NodeExecutor } from '../execution.ts';

/** The output is the reply, or for `confirm` whether the user agreed. */
export const executeUserInteraction: NodeExecutor<'USER_INTERACTION'> = async ({ config }, { variables, scope }) => {
  const { kind = 'text', options } = config;
  const input = variables.resolveText(config.prompt);
  if (kind === 'confirm') {
    const { choice } = await scope.run.ask({ kind: 'commit', action: input, values: [] }, scope.signal);
    return { input, output: choice !== 'deny' };
  }
  const step = await scope.execute('ask_user', {
    question: input,
    kind,
    options: options && variables.resolve(options),
  });
  if (step.status !== 'done') throw errorOf(step);
  return { input, output: kind === 'handover' ? true : step.data };
};
