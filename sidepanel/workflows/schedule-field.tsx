import { type ReactNode, useState } from 'react';
import { nextDue } from '../../shared/schedule.ts';
import { formatMoment, formatWeekday, t } from '../i18n.ts';
import { Field } from '../ui/field.tsx';
import { Select } from '../ui/select.tsx';

const HOURLY = '0 * * * *';
const CUSTOM = 'custom';
/** A time of day, on every day, on weekdays or on one day of the week. */
const AT_A_TIME = /^(\d\d?) (\d\d?) \* \* (\*|1-5|[0-6])$/;

/** The value of a choice with a time is the expression's field for the weekday. */
const REPEATS = [
  { value: '', label: t('repeat_never') },
  { value: HOURLY, label: t('repeat_hourly') },
  { value: '*', label: t('repeat_daily') },
  { value: '1-5', label: t('repeat_weekdays') },
  ...[1, 2, 3, 4, 5, 6, 0].map((day) => ({ value: String(day), label: t('repeat_weekly', formatWeekday(day)) })),
  { value: CUSTOM, label: t('repeat_custom') },
];

function nextRunOf(cron: string): string | undefined {
  try {
    return t('nextRun', formatMoment(nextDue(cron.trim(), Date.now())));
  } catch {
    return undefined;
  }
}

/** Writes a cron expression from everyday choices, or takes one as it is typed. */
export function ScheduleField({ cron, onChange }: { cron: string; onChange(cron: string): void }): ReactNode {
  const [, minute = '0', hour = '9', days] = AT_A_TIME.exec(cron) ?? [];
  const [isCustom, setCustom] = useState(!days && cron !== '' && cron !== HOURLY);

  function repeat(chosen: string): void {
    setCustom(chosen === CUSTOM);
    if (chosen !== CUSTOM) onChange(chosen === '' || chosen === HOURLY ? chosen : `${minute} ${hour} * * ${chosen}`);
  }

  /** The field is empty while a part of the time is missing. */
  function setTime(time: string): void {
    if (time) onChange(`${time.split(':').map(Number).reverse().join(' ')} * * ${days}`);
  }

  return (
    <>
      <Select label={t('schedule')} options={REPEATS} value={isCustom ? CUSTOM : (days ?? cron)} onChange={repeat} />
      {isCustom && (
        <Field label={t('cron')} placeholder="0 9 * * 1-5" hint={t('scheduleHint')} value={cron} onChange={onChange} />
      )}
      {!isCustom && days && (
        <Field
          label={t('timeOfDay')}
          type="time"
          defaultValue={`${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`}
          onChange={setTime}
          isRequired
        />
      )}
      {cron && <small>{nextRunOf(cron)}</small>}
    </>
  );
}
