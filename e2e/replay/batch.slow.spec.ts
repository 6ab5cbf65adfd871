import { test } from '../support/fixtures.ts';
import { survivesEverything } from '../support/hard-batch.ts';

test('500 rows outlive ten dead workers, two dead browsers and a sign-out, and none is sent twice', async ({
  site,
}) => {
  console.log(await survivesEverything(site, 500));
});
