import { type ReactNode, useId, useState } from 'react';
import { t } from '../i18n.ts';
import { Field } from '../ui/field.tsx';
import { Select } from '../ui/select.tsx';
import {
  type Comparison,
  isAmount,
  isUnary,
  ORDERS,
  readComparison,
  type Test,
  writeComparison,
} from './comparison.ts';
import { hasParts, type Subject, subjectOf, testsFor } from './subjects.ts';

/** No path has a space at its start. */
const NONE = ' none';
const FORMULA = ' formula';

interface Props {
  label: string;
  /** What it means to have no condition. Without this, there must be one. */
  noneLabel?: string;
  subjects: Subject[];
  /** CEL. It is empty while a condition is yet to be chosen. */
  value: string | undefined;
  onChange(value: string | undefined): void;
}

/** What the lists hold. CEL alone would lose what is half typed. */
interface Built extends Omit<Comparison, 'path'> {
  subject: string;
  part: string;
}

const nameOf = ({ path }: Subject): string => path.join('.');

function builtFrom(condition: string, subjects: Subject[]): Built | undefined {
  const comparison = readComparison(condition);
  const subject = comparison && subjectOf(comparison.path, subjects);
  return (
    subject && { ...comparison, subject: nameOf(subject), part: comparison.path.slice(subject.path.length).join('.') }
  );
}

/** A condition is written only when the user changes it, so one that was typed as CEL stays as it was. */
export function ConditionField({ label, noneLabel, subjects, value, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState<{ condition: string; built?: Built }>();
  const isDrafted = draft !== undefined && draft.condition === value;
  const held = isDrafted ? draft.built : builtFrom(value ?? '', subjects);
  const subject = subjects.find((other) => nameOf(other) === held?.subject);
  const built = subject && held;
  const isFormula = !built && (isDrafted || Boolean(value));

  function change(condition: string, changed?: Built): void {
    setDraft({ condition, built: changed });
    onChange(condition);
  }

  function build(changed: Built): void {
    const parts = changed.part.split('.').map((key) => key.trim());
    change(writeComparison({ ...changed, path: [...changed.subject.split('.'), ...parts.filter(Boolean)] }), changed);
  }

  // The arrow keys pass through every choice on the way, so none of them forgets what was there.
  const [last, setLast] = useState<{ built?: Built; formula?: string }>({});
  function choose(chosen: string): void {
    const kept = { built: built ?? last.built, formula: isFormula ? value : last.formula };
    setLast(kept);
    if (chosen === NONE) onChange(undefined);
    else if (chosen === FORMULA) change(kept.formula ?? value ?? '');
    else {
      const tests = testsFor(subjects.find((other) => nameOf(other) === chosen)?.type);
      const test = tests.find((other) => other === kept.built?.test) ?? tests[0] ?? 'is';
      build({ subject: chosen, part: '', test, value: kept.built?.value ?? '' });
    }
  }

  const chosen = built?.subject ?? (isFormula ? FORMULA : value === undefined ? NONE : '');
  return (
    <>
      <Select
        label={label}
        isRequired
        autoFocus={chosen === ''}
        options={[
          ...(chosen === '' ? [{ value: '', label: t('choose') }] : []),
          ...(noneLabel ? [{ value: NONE, label: noneLabel }] : []),
          ...subjects.map((one) => ({ value: nameOf(one), label: one.label, group: t(`subject_${one.group}`) })),
          { value: FORMULA, label: t('asFormula') },
        ]}
        value={chosen}
        onChange={choose}
      />
      {built && <ComparisonFields {...{ built, subject, subjects }} onChange={build} />}
      {isFormula && (
        <Field label={t('formula')} hint={t('formulaHint')} lines="code" value={value} onChange={change} isRequired />
      )}
    </>
  );
}

interface ComparisonProps {
  built: Built;
  subject: Subject;
  subjects: Subject[];
  onChange(built: Built): void;
}

function ComparisonFields({ built, subject, subjects, onChange }: ComparisonProps): ReactNode {
  const suggestions = useId();
  const { part, test, value } = built;
  const tests = new Set([...testsFor(part ? undefined : subject.type), test]);
  const isOrder = test in ORDERS;
  return (
    <>
      {hasParts(subject) && (
        <Field
          label={t('resultPart')}
          hint={t('resultPartHint')}
          value={part}
          onChange={(typed) => onChange({ ...built, part: typed })}
        />
      )}
      <div className={isUnary(test) ? undefined : 'pair'}>
        <Select
          label={t('comparison')}
          options={[...tests].map((one) => ({ value: one, label: t(`compare_${one}`) }))}
          value={test}
          onChange={(chosen) => onChange({ ...built, test: chosen as Test })}
        />
        {!isUnary(test) && (
          <Field
            label={t('field_value')}
            hint={!isOrder && /\p{LC}/u.test(value) && !value.startsWith('{{') && t('caseCounts')}
            list={suggestions}
            value={value}
            onChange={(typed) => onChange({ ...built, value: typed })}
            validate={(typed) => (isOrder && !isAmount(typed) ? t('amountInvalid') : undefined)}
            isRequired
          />
        )}
      </div>
      <datalist id={suggestions}>
        {subjects
          .filter((other) => other !== subject)
          .map((other) => (
            <option key={nameOf(other)} value={`{{${nameOf(other)}}}`} label={other.label} />
          ))}
      </datalist>
    </>
  );
}
