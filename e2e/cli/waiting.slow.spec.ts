import { LOOPBACK_ONLY } from '../support/browser.ts';
import { expect, test } from '../support/cli.ts';
import { startDisplay } from '../support/display.ts';

if (process.platform === 'linux') {
  test('a client that does not follow progress learns where to answer before it times out', async ({
    openMcp,
    site,
  }) => {
    const { DISPLAY, close } = await startDisplay();
    try {
      const { attempt, client } = await openMcp([`--browser-arg=${LOOPBACK_ONLY}`], { extraEnv: { DISPLAY } });
      const result = await attempt('navigate_page', { url: site.url() });
      expect(result).toMatchObject({ isError: true, text: expect.stringContaining("Errand's side panel") });
      expect(site.requests).toEqual([]);
      await client.close();
    } finally {
      close();
    }
  });
}
