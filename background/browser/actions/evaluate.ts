import { z } from 'zod';
import { say } from '../../../shared/call-sentence.ts';
import { UnknownOutcomeError } from '../../../shared/errors.ts';
import { shortened } from '../../../shared/tokens.ts';
import { Secrets } from '../../tools/secrets.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import type { BrowserConnection } from '../connection.ts';
import { DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import { prepareToInspect } from '../inspect/prepare.ts';
import { OUT_OF_TIME, programOf, SCRIPT_MS, valueOfCopy } from '../inspect/program.ts';
import { defuse } from '../uids.ts';

const GRACE_MS = 1000;

async function run(connection: BrowserConnection, expression: string): Promise<{ data: unknown }> {
  const until = performance.now() + SCRIPT_MS;
  const timedOut = async (): Promise<never> => {
    const answers = await connection
      .send('Runtime.evaluate', { expression: '0' }, { timeoutMs: GRACE_MS })
      .catch(ignoring(Error));
    const fate = answers
      ? 'was ended; anything that it waited for may still arrive'
      : 'the page is still busy: close_page ends it';
    throw new UnknownOutcomeError(`The script timed out after ${SCRIPT_MS / 1000} s, and ${fate}.`);
  };
  const { result, exceptionDetails: failure } = await connection
    .send(
      'Runtime.evaluate',
      { expression, awaitPromise: true, returnByValue: true, timeout: SCRIPT_MS },
      { timeoutMs: SCRIPT_MS + GRACE_MS },
    )
    .catch((error: unknown) => (performance.now() >= until ? timedOut() : Promise.reject(error)));
  if (!failure) return { data: valueOfCopy(result.value) };
  const thrown = String(failure.exception?.description ?? failure.exception?.value ?? failure.text);
  if (thrown === OUT_OF_TIME) return timedOut();
  throw new Error(`The script threw: ${defuse(shortened(thrown, 300))}`);
}

export const evaluateScript = defineBrowserTool({
  name: 'evaluate_script',
  description: `Run JavaScript in the page: an expression or a function, whose result is awaited for up to ${SCRIPT_MS / 1000} s.`,
  schema: z.strictObject({ script: z.string().trim().min(1) }),
  effect: 'write',
  onDemand: true,
  isBlind: true,
  async handler({ script }, page) {
    const { context } = page;
    const top = await prepareToInspect(page);
    const program = programOf(script, await top.call('origin'));
    await top.call('reserveFor', 'script');
    using action = await Action.on(page);
    const commit = { control: `script ${script}`, values: [{ label: 'Script', value: script }] };
    await context.dispatch({
      site: top.site,
      access: 'act',
      action: 'Run a script in the page',
      shown: say('runScript'),
      text: script,
      commit,
    });
    if ((await page.top()).documentId !== top.documentId) {
      context.retract();
      throw new PageGoneError();
    }
    await action.watch(top);
    const outcome = await run(action.tab.connection, program).catch(ignoring(DialogOpenError));
    if (!outcome) return await action.report('The script waits for a dialog, and its result will not be shown.');
    await action.settle();
    const json = JSON.stringify((await Secrets.of(context.run)).redact(outcome.data)) ?? 'undefined';
    const shown = shortened(json, context.run.budget.resultTokens / 2);
    const cut = shown === json ? '' : ` (cut; it has ${json.length} characters)`;
    return { ...(await action.report(`The script returned: ${defuse(shown)}${cut}`)), ...outcome };
  },
});
