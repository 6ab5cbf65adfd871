import { constants } from 'node:os';

/** Pages and models write much of what is printed. Their control characters could redraw a question. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s*\n\s*/g, ' ');
}

/** Progress and errors go to stderr, so stdout holds only the result. */
export function say(text: string): void {
  process.stderr.write(`${oneLine(text)}\n`);
}

/** Resolves to the shell's exit code for the first signal. A second signal ends the process at once. */
export function interruption(): Promise<number> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.once(signal, () => resolve(128 + constants.signals[signal]));
    }
  });
}
