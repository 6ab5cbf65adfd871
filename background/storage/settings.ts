import { z } from 'zod';
import { ModelConfig, Secret, Settings } from '../../shared/settings.ts';
import { StoredDocument } from './stored-document.ts';

export const storedSettings = new StoredDocument('settings', Settings.prefault({}));

export const storedRecentModels = new StoredDocument('recentModels', z.array(ModelConfig).default([]));

export const storedSecrets = new StoredDocument('secrets', z.array(Secret).default([]));

/** By the server's origin, so that a changed base URL never receives another server's key. */
export const storedApiKeys = new StoredDocument('apiKeys', z.record(z.string(), z.string()).default({}));

const Quirks = z.object({ nativeCalls: z.boolean(), vision: z.boolean(), extras: z.boolean() }).partial();
export type Quirks = z.infer<typeof Quirks>;

/** What each model's server has refused, so that it is not sent again. */
export const storedQuirks = new StoredDocument('quirks', z.record(z.string(), Quirks).default({}));
