import { z } from 'zod';
import type { Step } from '../../shared/entries.ts';
import { readFile } from '../storage/files.ts';
import { errorOf, resultOf } from './results.ts';
import { defineTool } from './tool.ts';

const MAX_STEPS = 100;

/** What an action showed of a page that has since been left is of no use, so only its first line stays. */
function report(steps: Step[]): string {
  const lastMove = steps.findLastIndex(({ navigated }) => navigated);
  const lines = steps.map(({ tool, text, effect, navigated }, index) => {
    const isStale = index < lastMove && (effect !== 'read' || navigated);
    return `${index + 1}. ${tool}: ${isStale ? text.split('\n', 1)[0] : text}`;
  });
  return lines.join('\n');
}

export const batch = defineTool({
  name: 'batch',
  description: 'Run calls in order, until one fails. With targets it can cross pages.',
  effect: 'write',
  // Each step is permitted, journalled and timed by itself.
  dispatches: true,
  timeoutMs: Infinity,
  schema: z.strictObject({
    steps: z
      .array(z.strictObject({ tool: z.string(), args: z.record(z.string(), z.unknown()).optional() }))
      .min(1)
      .max(MAX_STEPS),
  }),
  async handler({ steps: calls }, context) {
    const steps: Step[] = [];
    for (const { tool, args } of calls) {
      const step = await context.execute(tool, args);
      steps.push(step);
      if (step.status === 'done') continue;
      const message = `Stopped at step ${steps.length} of ${calls.length}; the rest did not run.\n${report(steps)}`;
      throw errorOf(step, message);
    }
    const image = steps.findLast((step) => step.image)?.image;
    return {
      text: report(steps),
      data: steps.map(resultOf),
      image: image && (await readFile(image.id)),
      navigated: steps.some(({ navigated }) => navigated),
      fingerprint: steps.at(-1)?.fingerprint,
    };
  },
});
