import {
  CircleHelp,
  Globe,
  Hand,
  KeyRound,
  type LucideIcon,
  MessageCircle,
  Plug,
  Send,
  ShieldCheck,
} from 'lucide-react';
import { type FormEvent, lazy, type ReactNode, Suspense, useId, useState } from 'react';
import { Button } from 'react-aria-components';
import { type Answer, CHOICES, type Choice, type Question } from '../../shared/questions.ts';
import { formatNumber, t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Field } from '../ui/field.tsx';
import { Values } from '../ui/values.tsx';

const RehearsalTable = lazy(() => import('../batches/rehearsal-table.tsx'));

type ChoiceLabel = { [Kind in Question['kind']]: `${Kind}_${Choice<Kind>}` }[Question['kind']];

interface Wording {
  icon: LucideIcon;
  title: string;
  /** What the answer is about, as the page or the model wrote it. */
  subject?: string;
  note?: string;
}

function wordingOf(question: Question): Wording {
  switch (question.kind) {
    case 'sites':
      return {
        icon: Globe,
        title: t(question.sites.length > 1 ? 'ask_sites' : 'ask_site'),
        subject: question.sites.join('\n'),
      };
    case 'carry':
      return {
        icon: Send,
        title: t('ask_carry', question.site),
        subject: question.text,
        note: t('ask_carryWhy', question.from.join(', ')),
      };
    case 'commit':
      return {
        icon: ShieldCheck,
        title: question.site ? t('ask_commit', question.site) : t('ask_commitAnywhere'),
        subject: question.shown ?? question.action,
      };
    case 'text':
      return { icon: MessageCircle, title: question.question };
    case 'secret':
      return { icon: KeyRound, title: question.question, note: t('ask_secretWhy', question.site) };
    case 'handover':
      return { icon: Hand, title: t('ask_handover'), subject: question.reason, note: t('ask_handoverWhy') };
    case 'workflow':
      return {
        icon: ShieldCheck,
        title: t('ask_workflow', question.name),
        subject: [...question.sites, ...question.steps].join('\n'),
        note: t('ask_workflowWhy'),
      };
    case 'batch':
      return {
        icon: ShieldCheck,
        title: t('ask_batch', formatNumber(question.rows)),
        subject: [question.shown ?? question.action, question.site ?? []].flat().join(' · '),
      };
    case 'unknown':
      return { icon: CircleHelp, title: t('ask_unknown'), subject: question.action, note: t('ask_unknownWhy') };
    case 'pair':
      return { icon: Plug, title: t('ask_pair', question.name), subject: question.code, note: t('ask_pairWhy') };
  }
}

interface Props {
  runId: string;
  conversationId: string;
  questionId: string;
  question: Question;
  client?: string;
  onAnswer(): void;
}

/** It never takes the focus: a key that was meant for the message box must not approve anything. */
export function QuestionCard({ runId, conversationId, questionId, question, client, onAnswer }: Props): ReactNode {
  const titleId = useId();
  const [text, setText] = useState('');
  const { icon: Icon, title, subject, note } = wordingOf(question);
  const { kind } = question;

  function answer(given: Answer): void {
    worker.answer({ runId, questionId, answer: given }).catch(report);
    onAnswer();
  }

  function reply(event: FormEvent): void {
    event.preventDefault();
    answer({ choice: 'reply', text });
  }

  return (
    <form className="card" aria-labelledby={titleId} onSubmit={reply}>
      {client && kind !== 'pair' && <small>{t('askedBy', client)}</small>}
      <h2 id={titleId}>
        <Icon />
        {title}
      </h2>
      {subject && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        <div className="subject" data-kind={kind} tabIndex={0}>
          <p>{subject}</p>
          {'values' in question && question.values.length > 0 && <Values values={question.values} />}
        </div>
      )}
      <Suspense>{kind === 'batch' && <RehearsalTable conversationId={conversationId} />}</Suspense>
      {kind === 'text' &&
        [...new Set(question.options)].map((option) => (
          <Button key={option} className="button option" onPress={() => answer({ choice: 'reply', text: option })}>
            {option}
          </Button>
        ))}
      {(kind === 'text' || kind === 'secret') && (
        <Field
          aria-label={t('yourAnswer')}
          placeholder={t('yourAnswer')}
          type={kind === 'secret' ? 'password' : 'text'}
          value={text}
          onChange={setText}
        />
      )}
      {note && <small>{note}</small>}
      <div className="answers" data-kind={kind}>
        {CHOICES[kind].map((choice, position) => (
          <Button
            key={choice}
            value={choice}
            className={position === 0 && kind !== 'unknown' ? 'button primary' : 'button'}
            {...(choice === 'reply' ? { type: 'submit', isDisabled: !text } : { onPress: () => answer({ choice }) })}
          >
            {t(`${kind}_${choice}` as ChoiceLabel)}
          </Button>
        ))}
      </div>
    </form>
  );
}
