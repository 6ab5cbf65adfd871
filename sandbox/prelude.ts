/**
 * Runs first in each QuickJS context. It builds the only ways out (`tools`, `fetch` and `console`) on two host
 * functions that the code never sees, and removes the built-ins that are not allowed.
 */
export const PRELUDE = `(function (callHost, log, configJson) {
  const { parse, stringify } = JSON;
  const { tools, apis } = parse(configJson);
  const call = async (name, args) => parse(await callHost(name, stringify(args ?? {})));

  globalThis.tools = Object.freeze(Object.fromEntries(tools.map((name) => [name, (args) => call('tools.' + name, args)])));
  globalThis.fetch = async (url, init) => {
    const { status, headers, body } = await call('fetch', { ...init, url: String(url) });
    const get = (name) => headers[name.toLowerCase()] ?? null;
    return { ok: status >= 200 && status < 300, status, headers: { get }, text: async () => body, json: async () => parse(body) };
  };
  const write = (...values) => log(values.map((value) => (typeof value === 'string' ? value : stringify(value))).join(' '));
  globalThis.console = { log: write, info: write, warn: write, error: write, debug: write };
  for (const api of ['fetch', 'console', 'JSON', 'Math', 'Date']) if (!apis.includes(api)) delete globalThis[api];

  return async (run, inputJson) => {
    if (typeof run !== 'function') throw new TypeError('The code must define function run(input).');
    return stringify(await run(parse(inputJson))) ?? 'null';
  };
})`;
