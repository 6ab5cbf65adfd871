// A healed step must be for the same record or choice as the step that failed.
import type { Step } from '../../../shared/entries.ts';
import type { Target } from '../../../shared/page-protocol.ts';
import { foldName } from '../../../shared/sheets/columns.ts';
import { unquoted } from '../../../shared/unquoted.ts';
import type { WorkflowNode } from '../../../shared/workflow.ts';
import { echoOf } from '../../browser/echo.ts';
import type { Execution } from '../../workflow/execution.ts';
import { referencesIn } from '../../workflow/templates.ts';

interface Pick {
  text: string;
  /** It was all of a name or of a row's text, so "Mary Ann Lee" must not stand in for "Ann Lee". */
  isWhole: boolean;
}

function targetsIn(args: unknown): Target[] {
  const { target, submit, elements = [] } = Object(args);
  return [target, submit, ...elements.map((element: unknown) => Object(element).target)].filter(
    (one) => typeof one === 'object',
  );
}

/** The texts that targets ask for whole. */
function wholeTextsIn(args: unknown): string[] {
  return targetsIn(args).flatMap(({ name, near = '' }) => (unquoted(near) === near ? name : [name, unquoted(near)]));
}

/** The inputs that say which record or choice the step is for. */
export function picksOf({ config }: WorkflowNode<'TOOL'>, { variables }: Execution): Pick[] {
  return referencesIn(targetsIn(config.parameters)).map((path) => ({
    text: variables.resolveText(`{{${path}}}`),
    isWhole: wholeTextsIn(config.parameters).includes(`{{${path}}}`),
  }));
}

/** An id such as "1042" or "INV-7" is the same record whatever words stand around it. "iPhone 15" is not. */
const ID = /^#?[A-Z]*-?\d[\d-]*$/i;

export function isAbout({ args, trace }: Step, { text, isWhole }: Pick): boolean {
  const elements = Object.values(trace?.elements ?? {});
  const { value, url = '' } = Object(args);
  // Neither a uid nor what was typed into a search says which record was picked.
  const picked = [
    ...elements.flatMap(({ name, row = [] }) => [name, ...row]),
    ...wholeTextsIn(args),
    ...(elements.some(({ isChoice }) => isChoice) ? [String(value)] : []),
  ];
  if (!isWhole || ID.test(text)) {
    const hints = [url.replace(/^\w+:\/\/[^/]*/, ''), ...targetsIn(args).map(({ near }) => near)];
    return echoOf(['', text])([...picked, ...hints].join('\n'));
  }
  return picked
    .flatMap((shown) => [shown, shown.replace(/\s*\(.*\)$/, '')])
    .some((shown) => foldName(shown) === foldName(text));
}
