import { readFileSync } from 'node:fs';
import { messageOf, ValidationError } from '../shared/errors.ts';

export function readBytes(path: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new ValidationError(`${path} cannot be read: ${messageOf(error)}`);
  }
}

export function readJson(path: string): unknown {
  const bytes = readBytes(path);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new ValidationError(`${path} is not JSON in UTF-8: ${messageOf(error)}`);
  }
}
