import { setTimeout as sleep } from 'node:timers/promises';
import { expect, HEADLESS, modelFlags, test } from '../support/cli.ts';

test('a model that is silent for 90 s is waited for', async ({ errand, model }) => {
  model.script = [() => sleep(90_000, 'At last.')];
  expect(await errand(['run', 'Think hard', ...modelFlags(model), ...HEADLESS]).exited).toMatchObject({
    code: 0,
    stdout: 'At last.\n',
  });
  expect(model.requests).toHaveLength(1);
});
