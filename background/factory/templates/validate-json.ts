import type { Template } from './template.ts';

const NAMED = { type: 'object', required: ['name'], properties: { name: { type: 'string' } } };

export const validateJson: Template = {
  does: 'validates JSON against a JSON Schema, and throws on a keyword that it cannot check',
  about: /validat.*schema|schema.*validat|check.*against.*schema|(?:校验|验证).*schema/i,
  words: 'validate validator validation check against structure schema document whether valid errors matches conforms',
  roles: {
    schema: { types: ['object'], names: /schema/i },
    json: { names: /json|data|value|doc|input|text|instance/i },
  },
  body: String.raw`
  const errors = [];
  const kind = (v) => (v === null ? 'null' : Array.isArray(v) ? 'array' : typeof v);
  const text = (v) => JSON.stringify(v, (_, x) => (kind(x) === 'object' ? Object.fromEntries(Object.entries(x).sort()) : x));
  const has = Object.hasOwn;
  const fits = (v, s) => { const n = errors.length; check(v, s, ''); return errors.splice(n).length === 0; };
  const RULES = {
    any: {
      type: (v, t) => [t].flat().some((x) => x === kind(v) || (x === 'integer' && Number.isInteger(v))),
      enum: (v, all) => all.some((x) => text(x) === text(v)),
      const: (v, x) => text(x) === text(v),
      anyOf: (v, all) => all.some((s) => fits(v, s)),
      oneOf: (v, all) => all.filter((s) => fits(v, s)).length === 1,
      not: (v, s) => !fits(v, s),
      allOf: (v, all, at) => all.forEach((s) => check(v, s, at)),
      $ref(v, ref, at) {
        if (ref[0] !== '#') throw new Error('Only a local $ref can be checked: ' + ref);
        check(v, ref.split('/').slice(1).reduce((s, key) => s[key], schema), at);
      },
    },
    number: {
      minimum: (v, n) => v >= n, maximum: (v, n) => v <= n,
      exclusiveMinimum: (v, n) => v > n, exclusiveMaximum: (v, n) => v < n,
      multipleOf: (v, n) => Math.abs(v / n - Math.round(v / n)) < 1e-9,
    },
    string: {
      minLength: (v, n) => [...v].length >= n, maxLength: (v, n) => [...v].length <= n,
      pattern: (v, p) => new RegExp(p, 'u').test(v),
    },
    array: {
      minItems: (v, n) => v.length >= n, maxItems: (v, n) => v.length <= n,
      uniqueItems: (v, on) => !on || new Set(v.map(text)).size === v.length,
      contains: (v, s) => v.some((x) => fits(x, s)),
      items: (v, s, at) => v.forEach((x, i) => check(x, Array.isArray(s) ? (s[i] ?? true) : s, at + '[' + i + ']')),
    },
    object: {
      minProperties: (v, n) => Object.keys(v).length >= n, maxProperties: (v, n) => Object.keys(v).length <= n,
      required: (v, all, at) => all.forEach((k) => has(v, k) || errors.push(at + '.' + k + ' is required')),
      properties: (v, all, at) => Object.keys(all).forEach((k) => has(v, k) && check(v[k], all[k], at + '.' + k)),
      additionalProperties: (v, s, at, own) =>
        Object.keys(v).forEach((k) => has(own.properties ?? {}, k) || check(v[k], s, at + '.' + k)),
    },
  };
  const NOTES = /^(\$(schema|id|defs|comment)|definitions|title|description|default|examples|format|deprecated|readOnly|writeOnly|x-.*)$/;
  function check(v, s, at) {
    if (s === false) errors.push(at + ' is not allowed');
    for (const [word, wanted] of Object.entries(s)) {
      const group = Object.keys(RULES).find((name) => has(RULES[name], word));
      if (!group && !NOTES.test(word)) throw new Error('The keyword "' + word + '" cannot be checked');
      if ((group === 'any' || group === kind(v)) && RULES[group][word](v, wanted, at, s) === false)
        errors.push(at + ' must fit ' + word + ' ' + text(wanted));
    }
  }
  let value = json;
  try {
    if (typeof json === 'string') value = JSON.parse(json);
  } catch (error) {
    return { valid: false, errors: ['Not JSON: ' + error.message] };
  }
  check(value, schema, '$');
  return errors.length ? { valid: false, errors } : { valid: true };`,
  tests: [
    { input: { json: '{"name": "Ada"}', schema: NAMED }, output: { valid: true } },
    {
      input: { json: '{"name": 1}', schema: NAMED },
      output: { valid: false, errors: ['$.name must fit type "string"'] },
    },
    { input: { json: '{}', schema: NAMED }, output: { valid: false, errors: ['$.name is required'] } },
  ],
};
