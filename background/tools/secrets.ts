import { DeniedError, NotFoundError } from '../../shared/errors.ts';
import { isRealKey, placeholderOf, type Secret } from '../../shared/settings.ts';
import { MASK } from '../../shared/typed-secrets.ts';
import type { Run } from '../runs/run.ts';
import { storedApiKeys, storedSecrets } from '../storage/settings.ts';
import { mapStrings } from './map-strings.ts';

export const PLACEHOLDER = /\{\{secret:([\w-]+)\}\}/g;

/** A short value is hidden only where it stands alone: the PIN 123 must not turn up in every number. */
function patternOf(spelling: string): string {
  const escaped = RegExp.escape(spelling);
  return spelling.length < 6 ? `(?<![\\p{L}\\d[])${escaped}(?![\\p{L}\\d])` : escaped;
}

function spellingsOf(value: string): string[] {
  const inForm = new URLSearchParams({ '': value }).toString().slice(1);
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed()), inForm];
}

/** The secrets that one run can use, and the values that it must never show. */
export class Secrets {
  private constructor(
    private readonly run: Pick<Run, 'secrets' | 'concealed'>,
    private readonly stored: Secret[],
    private readonly apiKeys: string[],
  ) {}

  static async of(run: Pick<Run, 'secrets' | 'concealed'> = { secrets: [], concealed: new Set() }): Promise<Secrets> {
    const [stored, keys] = await Promise.all([storedSecrets.get(), storedApiKeys.get()]);
    const realKeys = Object.values(keys).filter(isRealKey);
    return new Secrets(run, stored, realKeys);
  }

  get all(): Secret[] {
    return [...this.run.secrets, ...this.stored];
  }

  reveal(text: string, site: string): string {
    return text.replace(PLACEHOLDER, (placeholder, name: string) => {
      const secret = this.all.find((candidate) => candidate.name === name);
      if (!secret) throw new NotFoundError(`There is no secret ${placeholder}. Get it with ask_user.`);
      if (secret.site !== site)
        throw new DeniedError(
          `${placeholder} works only on ${secret.site}, not on ${site}. Get one for it with ask_user.`,
        );
      return secret.value;
    });
  }

  /** Replaces each secret in a JSON value by its placeholder. */
  redact<Value>(value: Value): Value {
    const hidden = [
      ...[...this.apiKeys, ...this.run.concealed].map((text) => ({ text, standIn: MASK })),
      ...this.all.map(({ name, value: text }) => ({ text, standIn: placeholderOf(name) })),
    ].filter(({ text }) => text);
    if (hidden.length === 0) return value;
    const standIns = new Map(
      hidden.flatMap(({ text, standIn }) => spellingsOf(text).map((s) => [s, standIn] as const)),
    );
    const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length);
    const pattern = new RegExp([PLACEHOLDER.source, ...longestFirst.map(patternOf)].join('|'), 'gu');
    return mapStrings(value, (text) => text.replace(pattern, (found) => standIns.get(found) ?? found));
  }
}
