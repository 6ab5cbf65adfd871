import type { Step } from '../../shared/entries.ts';

const CONTROL = /\[\w+ [^\]]*\]/g;
const OF_ERRAND = /^\(|^(?:New or changed:|No longer there:|Nothing on the page changed|The dialog has closed)/;

const ALERT = /The page shows an alert dialog: ("(?:[^"\\]|\\.)*")/;

/** The words of the alert that the step led to, in their quotes. */
export function alertOf({ text }: Step): string | undefined {
  return ALERT.exec(text.split(/^Page: /m, 1)[0] ?? '')?.[1];
}

/** The lines of the page in a result, with each control as a gap. */
export function pageLinesOf({ text }: Step): string[] {
  const [, observed = ''] = text.split(/^Page: .*$/m);
  return observed
    .split('\n')
    .filter((line) => !OF_ERRAND.test(line))
    .map((line) =>
      line
        .replace(CONTROL, '\t')
        .replace(/^(?:#+|-) /, '')
        .trim(),
    )
    .filter(Boolean);
}
