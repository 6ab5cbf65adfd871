import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';
import { type SavedWorkflow, Workflow } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Section } from '../ui/section.tsx';
import { Values } from '../ui/values.tsx';
import { nodeSentence } from './node-sentence.ts';

/** Parsing puts the fields of both versions in one order. One space of indentation fits a narrow panel. */
const textOf = (workflow: unknown): string => `${JSON.stringify(Workflow.parse(workflow), null, 1)}\n`;

/** The steps of one version that the other lacks. */
function stepsOnlyIn(version: Workflow, other: Workflow): string {
  const others = new Set(other.nodes.map(nodeSentence));
  return version.nodes
    .map(nodeSentence)
    .filter((sentence) => !others.has(sentence))
    .join('. ');
}

/** A version in which the model mended a step, with all that differs from the saved one. */
export function Proposal({
  saved,
  onChange,
}: {
  saved: SavedWorkflow;
  onChange(saved: SavedWorkflow): void;
}): ReactNode {
  const { id: workflowId, workflow, proposal } = saved;
  if (!proposal) return null;
  const { hunks } = structuredPatch('', '', textOf(workflow), textOf(proposal), '', '', { context: 4 });
  const lines = hunks.flatMap((hunk, position) => (position > 0 ? [' …', ...hunk.lines] : hunk.lines));
  const change = [
    { label: t('fixBefore'), value: stepsOnlyIn(workflow, proposal) },
    { label: t('fixAfter'), value: stepsOnlyIn(proposal, workflow) },
  ];
  const dismiss = (): unknown =>
    worker.dismissProposal({ workflowId }).then(() => onChange({ ...saved, proposal: undefined }), report);
  return (
    <Section title={t('fixReady')} hint={t('fixWhy')}>
      <Values values={change.filter(({ value }) => value)} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <pre className="diff" tabIndex={0}>
        {lines.map((line, position) => {
          const Line = line[0] === '+' ? 'ins' : line[0] === '-' ? 'del' : 'span';
          return <Line key={position}>{line}</Line>;
        })}
      </pre>
      <ActionForm
        label={t('acceptFix')}
        onSubmit={() => worker.saveWorkflow({ file: proposal, workflowId }).then(onChange)}
        onDiscard={dismiss}
      />
    </Section>
  );
}
