import { messageOf, ValidationError } from '../../shared/errors.ts';
import { t } from '../i18n.ts';

export const jsonText = (value: unknown): string => JSON.stringify(value, null, 2);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new ValidationError(t('jsonInvalid', messageOf(error)));
  }
}
