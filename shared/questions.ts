import { z } from 'zod';

export interface FormValue {
  label: string;
  value: string;
}

/** Everything that a run can ask a person. */
export type Question =
  | { kind: 'sites'; sites: string[] }
  /** Model-written text is about to go to `site`, after the run read `from`. */
  | { kind: 'carry'; site: string; from: string[]; text: string }
  /** `action` is in English, for a terminal, and `shown` is the same in the browser's language. */
  | { kind: 'commit'; site?: string; action: string; shown?: string; values: FormValue[] }
  | { kind: 'text'; question: string; options: string[] }
  /** The answer is kept as a secret for `site`; the model gets its placeholder. */
  | { kind: 'secret'; question: string; site: string }
  | { kind: 'handover'; reason: string }
  /** Approves a workflow as it stands: its sites, and the commits that its steps make. */
  | { kind: 'workflow'; name: string; sites: string[]; steps: string[] }
  /** The first row of a batch has come to its first commit. One answer covers all `rows`. */
  | { kind: 'batch'; site?: string; action: string; shown?: string; values: FormValue[]; rows: number }
  /** A write was sent, and its result was lost. */
  | { kind: 'unknown'; action: string }
  /** A program wants to drive the everyday browser. It shows the same `code`. */
  | { kind: 'pair'; name: string; code: string };

export const CHOICES = {
  sites: ['task', 'always', 'any', 'deny', 'never'],
  carry: ['allow', 'deny'],
  commit: ['once', 'task', 'deny'],
  text: ['reply', 'deny'],
  secret: ['reply', 'deny'],
  handover: ['done', 'deny'],
  workflow: ['allow', 'deny'],
  batch: ['allow', 'deny'],
  unknown: ['happened', 'again', 'stop'],
  pair: ['allow', 'deny'],
} as const satisfies Record<Question['kind'], readonly string[]>;

export type Choice<Kind extends Question['kind'] = Question['kind']> = (typeof CHOICES)[Kind][number];

export const Answer = z.object({
  /** A client with no person at hand answers `nobody`. */
  choice: z.enum([...Object.values(CHOICES).flat(), 'nobody']),
  text: z.string().optional(),
});
export type Answer = z.infer<typeof Answer>;

/** The question in one English sentence, for terminals and error messages. */
export function describeQuestion(question: Question): string {
  switch (question.kind) {
    case 'sites':
      return `Allow access to ${question.sites.join(', ')}?`;
    case 'carry':
      return `Send ${JSON.stringify(question.text)} to ${question.site}, after reading ${question.from.join(', ')}?`;
    case 'commit': {
      const values = question.values.map(({ label, value }) => `${label}: ${value}`).join('; ');
      return `${question.action}${question.site ? ` on ${question.site}` : ''}${values && ` (${values})`}?`;
    }
    case 'text':
    case 'secret':
      return question.question;
    case 'handover':
      return `Take over in the browser: ${question.reason}`;
    case 'workflow':
      return `Approve the workflow "${question.name}", which acts on ${question.sites.join(', ') || 'this tab'}?`;
    case 'batch':
      return `${question.action}, for each of ${question.rows} rows?`;
    case 'unknown':
      return `Errand was interrupted during ${question.action}. Did it happen?`;
    case 'pair':
      return `Pair ${question.name} with this browser (code ${question.code})?`;
  }
}
