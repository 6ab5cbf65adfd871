// A scripted model behind the OpenAI chat API. Tests set `model.script` and read `model.requests`.
import { startSite } from './site.ts';

export const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
export const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
export const block = (tool, args = {}) => `\`\`\`json\n${JSON.stringify({ tool, args })}\n\`\`\``;
export const call = (tool, args = {}) => ({ calls: [{ tool, args }] });

function textOf({ content }) {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');
}

/** The uid of the last control in an observation whose marker matches, as a model would read it. */
export function uidIn(text, pattern) {
  const markers = [...text.matchAll(/\[(\w+)(?:\] (\w+ "[^\n]*)| ([^\]]*)\])/g)];
  const marker = markers.findLast(([, , found, inline]) => (found ?? inline).match(pattern));
  if (!marker) throw new Error(`No control matches ${pattern} in:\n${text}`);
  return marker[1];
}

function eventsOf(reply, isNative) {
  const { text = '', reasoning, calls = [], delta, finish, usage } = reply;
  const content = isNative ? text : [text, ...calls.map(({ tool, args }) => block(tool, args))].join('\n').trim();
  const nativeCalls = (isNative ? calls : []).map(({ tool, args = {}, ...extra }, index) => ({
    index,
    id: `call_${crypto.randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name: tool, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
    ...extra,
  }));
  return [
    chunk({ role: 'assistant', reasoning_content: reasoning, ...delta }),
    chunk({ content }),
    ...nativeCalls.map((nativeCall) => chunk({ tool_calls: [nativeCall] })),
    { ...chunk({}, finish ?? (nativeCalls.length > 0 ? 'tool_calls' : 'stop')), usage },
  ];
}

/**
 * `script` is a list of turns, or one function for every turn. A turn is a reply or a function of the request.
 * A reply is text, `{text, reasoning, calls: [{tool, args}]}`, `{status, error, headers}` or `{raw(response)}`.
 * Calls go out natively when the request offers tools, and as blocks otherwise.
 * A request is its JSON body plus `headers`, `seen` (all its text) and `news` (the text since the model last spoke).
 */
export async function startModel() {
  const server = await startSite();
  const model = {
    server,
    script: [],
    requests: [],
    listing: [{ id: 'scripted' }],
    config: { provider: 'openai-compatible', baseUrl: server.url('/v1', '127.0.0.1'), model: 'scripted' },
    close: server.close,
  };
  server.serve((_, response) => sendJson(response, 200, { data: model.listing }), '/v1/models');
  server.serve(async ({ body, headers }, response) => {
    const request = { ...JSON.parse(body), headers };
    const texts = request.messages.map(textOf);
    request.seen = texts.join('\n');
    request.news = texts.slice(request.messages.findLastIndex(({ role }) => role === 'assistant') + 1).join('\n');
    model.requests.push(request);
    let reply: unknown;
    try {
      const turn = Array.isArray(model.script) ? model.script.shift() : model.script;
      reply = typeof turn === 'function' ? await turn(request) : turn;
      if (reply === undefined) throw new Error(`The script has no turn for: ${request.news.slice(-200)}`);
    } catch (error) {
      console.error(error.message);
      reply = { status: 400, error: 'The test script failed.' };
    }
    if (reply.status) return sendJson(response, reply.status, { error: { message: reply.error } }, reply.headers);
    response.setHeader('content-type', 'text/event-stream');
    if (reply.raw) return reply.raw(response);
    const events = eventsOf(typeof reply === 'string' ? { text: reply } : reply, Boolean(request.tools));
    response.end(`${sse(...events)}data: [DONE]\n\n`);
  }, '/v1/chat/completions');
  return model;
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Resolves to the open response once the model has been asked, for the test to write or to leave silent. */
export const silence = (model) => new Promise((raw) => model.script.push({ raw }));
