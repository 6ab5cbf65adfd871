import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Select } from '../ui/select.tsx';
import { ConditionField } from './condition-field.tsx';
import { numberedTitle } from './node-sentence.ts';
import { type OutlineEdge, type StepProps, withBranch, withStepOn } from './outline.ts';
import { subjectsAfter } from './subjects.ts';

/** Where a step leads, and when. */
export function EdgesForm({ step, outline, onChange }: StepProps): ReactNode {
  const addButton = useRef<HTMLButtonElement>(null);
  const { steps, edges } = outline;
  const own = edges.filter(({ from }) => from === step.key);
  if (step.node.type === 'END' && own.length === 0) return null;

  const isFork = step.node.type === 'FORK';
  const hasBranches = own.length > 1;
  const subjects = subjectsAfter(outline, step.key);
  const targets = steps.flatMap(({ key, node }, position) =>
    node.type === 'START' ? [] : { value: key, label: numberedTitle(node, position) },
  );
  const replace = (edge: OutlineEdge, ...by: OutlineEdge[]): void =>
    onChange({ ...outline, edges: edges.flatMap((other) => (other === edge ? by : other)) });

  function remove(edge: OutlineEdge): void {
    replace(edge);
    addButton.current?.focus();
  }

  function noneLabelOf(edge: OutlineEdge): string | undefined {
    if (isFork || !hasBranches) return t('always');
    return edge.when === undefined || own.every(({ when }) => when !== undefined) ? t('otherwise') : undefined;
  }

  return (
    <>
      {own.map((edge, position) => (
        <fieldset key={edge.key} className="stack branch">
          <legend>{hasBranches ? t('branch', String(position + 1)) : t('edges')}</legend>
          <ConditionField
            label={t('edgeWhen')}
            noneLabel={noneLabelOf(edge)}
            subjects={subjects}
            value={edge.when}
            onChange={(when) => replace(edge, { ...edge, when })}
          />
          <Select
            label={t('edgeTo')}
            options={targets.some(({ value }) => value === edge.to) ? targets : [edge.to, ...targets]}
            value={edge.to}
            onChange={(to) => replace(edge, { ...edge, to })}
          />
          {(hasBranches || step.node.type === 'END') && (
            <div className="line">
              <Button className="button quiet" onPress={() => onChange(withStepOn(outline, edge))}>
                <Plus />
                {t('addStepOnBranch')}
              </Button>
              <span className="spacer" />
              <IconButton icon={X} label={t('removeEdge', String(position + 1))} onPress={() => remove(edge)} />
            </div>
          )}
        </fieldset>
      ))}
      {own.length > 2 && !isFork && <small>{t('edgesHint')}</small>}
      <div className="actions">
        <Button ref={addButton} className="button quiet" onPress={() => onChange(withBranch(outline, step))}>
          <Plus />
          {t('addEdge')}
        </Button>
      </div>
    </>
  );
}
