// The inputs in an address. One that the user spelt out whole stays as it is.
import type { Inputs } from './values.ts';

const decoded = (part: string): string => new URLSearchParams(`part=${part}`).get('part') ?? part;

/** The parts of the path, or of a route after `#`, that name a record. */
export function withPathInputs(url: string, inputs: Inputs): string {
  if (inputs.request.includes(url)) return url;
  return url.replace(/(?<=^\w+:\/\/[^?]*\/)[^/?#]+/g, (part) => inputs.recordFor(decoded(part), url, 'page') ?? part);
}

export function withQueryInputs(url: string, inputs: Inputs): string {
  if (inputs.request.includes(url)) return url;
  return url.replace(/(?<=[?&])([^=&#]+)=([^&#]+)/g, (pair, name: string, value: string) => {
    const reference = inputs.referenceFor(decoded(value), name);
    return reference ? `${name}=${reference}` : pair;
  });
}
