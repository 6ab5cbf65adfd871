import { ValidationError } from '../../shared/errors.ts';
import { hasDisplay } from '../browser/find-browser.ts';
import { leaseBrowser } from '../browser/lease.ts';
import { EXIT } from '../exit-codes.ts';
import type { BrowserFlags } from '../flags.ts';
import { interruption, say } from '../terminal.ts';

/** Stays until the browser is closed or the command is interrupted. Both are normal ends. */
export async function openCommand(url: string | undefined, flags: BrowserFlags): Promise<number> {
  if (flags.attach) throw new ValidationError('With --attach there is nothing to open: use your browser as it is.');
  if (!flags.headless && !hasDisplay()) throw new ValidationError('There is no display. Add --headless.');
  const lease = await leaseBrowser(flags, url);
  const interrupted = interruption();
  const shortcut = process.platform === 'darwin' ? 'Command+Shift+E' : 'Ctrl+Shift+E';
  say(
    `Errand is running. ${lease.headless ? '' : `Press ${shortcut} in the browser for its panel. `}Ctrl-C closes it.`,
  );
  await Promise.race([lease.ended, interrupted]);
  await lease.release();
  return EXIT.done;
}
