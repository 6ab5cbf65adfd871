// What the user typed as a secret lasts for its conversation, in memory, until the browser closes.
import { z } from 'zod';
import { Secret } from '../../shared/settings.ts';

const keyOf = (conversationId: string): string => `secrets:${conversationId}`;

export async function typedSecretsOf(conversationId: string): Promise<Secret[]> {
  const key = keyOf(conversationId);
  return z.array(Secret).parse((await chrome.storage.session.get(key))[key] ?? []);
}

export function keepTypedSecrets(conversationId: string, secrets: Secret[]): Promise<void> {
  return chrome.storage.session.set({ [keyOf(conversationId)]: secrets });
}

export function forgetTypedSecrets(conversationId: string): Promise<void> {
  return chrome.storage.session.remove(keyOf(conversationId));
}
