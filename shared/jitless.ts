// Each context imports this first: extension pages forbid the `eval` that zod would otherwise try.
import { config } from 'zod';

config({ jitless: true });
