/**
 * Runs first in each QuickJS context. It builds the only ways out (`tools`, `fetch` and `console`) on two host
 * functions that the code never sees, and removes the built-ins that are not allowed.
 */
export const PRELUDE = `(function (callHost, log, configJson) {
  const { parse, stringify } = JSON;
  const { tools, apis } = parse(configJson);
  const advice = { Map: 'Use Object.fromEntries(map).', Set: 'Use [...set].', Promise: 'Await it.', Number: 'Check the arithmetic, or use null.' };
  // JSON would turn each of these into {} or null without a word.
  const toJson = (whole, place) => stringify(whole, function (key, value) {
    if (typeof value === 'number' ? isFinite(value) : typeof value !== 'object') return value;
    const kind = Object.prototype.toString.call(value ?? this[key]).slice(8, -1);
    if (kind === 'Object' || kind === 'Array' || kind === 'Null') return value;
    const what = kind === 'Number' ? value : kind === 'Date' ? 'an invalid Date' : 'a value of type ' + kind;
    const where = (key ? 'at "' + key + '" in ' : 'as ') + place;
    throw new TypeError('JSON cannot hold ' + what + ', found ' + where + '. ' + (advice[kind] ?? 'Use text, numbers, arrays and plain objects.'));
  });
  const call = async (name, args) => parse(await callHost(name, toJson(args ?? {}, 'the arguments of ' + name)));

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
    return toJson(await run(parse(inputJson)), 'the result') ?? 'null';
  };
})`;
