// The inputs in an address. One that the user spelt out whole stays as it is.
import type { Inputs } from './values.ts';

const decoded = (part: string): string => new URLSearchParams(`part=${part}`).get('part') ?? part;

const PAGING = /^(?:p|page|offset|start|skip|limit|per_?page|v)$/i;

/** The parts of an address that hold a number, and so, as a rule, name one record. */
export function idsIn(address = ''): string[] {
  const { pathname = '', hash = '', searchParams = [] } = URL.parse(address) ?? {};
  const values = [...searchParams].flatMap(([name, value]) => (PAGING.test(name) ? [] : value));
  const path = (pathname + hash).replace(/\/(?:page\/|v)\d+(?![^/])/g, '');
  return [...path.split(/[/#]/), ...values].filter((part) => /\d/.test(part));
}

export function opensRecord({ from, to }: { from?: string; to?: string } = {}): boolean {
  return idsIn(to).some((id) => !idsIn(from).includes(id));
}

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
