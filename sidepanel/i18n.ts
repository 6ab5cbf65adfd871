import type messages from '../public/_locales/en/messages.json';

export type MessageKey = keyof typeof messages;

export function t(key: MessageKey, ...substitutions: string[]): string {
  return chrome.i18n.getMessage(key, substitutions);
}

/** A tool that Errand does not ship goes by its own name. */
export function toolLabel(tool: string): string {
  return chrome.i18n.getMessage(`tool_${tool}`) || tool;
}

/** What one of Errand's own tools is for, in words for a person. It is empty for any other. */
export function toolPurpose(tool: string): string {
  return chrome.i18n.getMessage(`about_${tool}`);
}

export const locale = t('language');

export function formatCount(count: number): string {
  return count.toLocaleString(locale, { notation: 'compact', maximumFractionDigits: 1 });
}

export function formatNumber(number: number): string {
  return number.toLocaleString(locale);
}

export function formatPercent(fraction: number): string {
  return fraction.toLocaleString(locale, { style: 'percent' });
}

export function formatDuration(ms: number): string {
  const inUnit = (amount: number, unit: string): string =>
    amount.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits: 1 });
  if (ms < 1000) return inUnit(Math.round(ms), 'millisecond');
  return ms < 60_000 ? inUnit(ms / 1000, 'second') : inUnit(ms / 60_000, 'minute');
}

export function formatMoment(at: number): string {
  return new Date(at).toLocaleString(locale, {
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
}

/** Day 0 is Sunday, which the 7th of January 2024 was. */
export function formatWeekday(day: number): string {
  return new Date(2024, 0, 7 + day).toLocaleString(locale, { weekday: 'long' });
}

export function formatWhen(at: number): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(locale, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}
