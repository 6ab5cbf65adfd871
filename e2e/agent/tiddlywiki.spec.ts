import { expect, test } from '../support/panel.ts';
import { startTiddlyWiki, writeTiddler } from '../support/tiddlywiki.ts';

for (const toolCalls of ['json', 'native']) {
  test(`a task typed in the panel is done on TiddlyWiki with ${toolCalls} calls`, async ({ agent, model, panel }) => {
    const wiki = await startTiddlyWiki();
    try {
      await agent.useModel({ toolCalls });
      const page = await agent.open(wiki.url);
      model.script = writeTiddler('Market list', 'Quinces and walnuts.', 'quinces');
      agent.answer = ({ kind }) => kind === 'commit' && void panel.button('Allow once').click();

      await panel.ask('Write a tiddler "Market list" about quinces and walnuts, save it, and find it by search.');

      expect(await panel.ending()).toContain('Done');
      await expect(panel.transcript).toContainText('Found it: 1 match');
      await expect.poll(() => wiki.textOf('Market list')).toBe('Quinces and walnuts.');
      await expect(page.locator('.tc-search-drop-down')).toContainText('Market list');
      expect(model.requests.map((request) => 'tools' in request)).toEqual(Array(4).fill(toolCalls === 'native'));
    } finally {
      wiki.close();
    }
  });
}
