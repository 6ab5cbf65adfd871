// The o200k tokens that every request carries: the system prompt and the tools.
import { countTokens } from 'gpt-tokenizer';
import { connectAgent } from '../e2e/support/agent.ts';
import { launch } from '../e2e/support/browser.ts';
import { startModel } from '../e2e/support/model.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';

const OTHER_TOOLS = ['ask_user', 'request_access', 'recall', 'load_tools'];

const [chrome, model] = await Promise.all([launch(), startModel()]);
const agent = await connectAgent(chrome, await extensionPageIn(chrome));
model.script = () => 'Hello.';
for (const toolCalls of ['native', 'json']) {
  await agent.api.saveModel({ model: { ...model.config, toolCalls } });
  await agent.ask('Hello');
}
const [{ messages, tools }, blocks] = model.requests;
const functions = tools.map((tool) => tool.function);
const sizeWith = (offered) => countTokens(messages[0].content) + countTokens(JSON.stringify(offered));
console.table({
  'Native calls: Navigate, Look and Act': sizeWith(functions.filter(({ name }) => !OTHER_TOOLS.includes(name))),
  'Native calls: all that is sent': sizeWith(functions),
  'JSON blocks: all that is sent': countTokens(blocks.messages[0].content),
});
model.close();
await chrome.close();
