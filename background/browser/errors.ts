/** The page is stopped by an alert, a confirm, a prompt or a leave-page question. */
export class DialogOpenError extends Error {
  override name = 'DialogOpenError';
}

/** The document went away, as a rule because the page navigated. */
export class PageGoneError extends Error {
  override name = 'PageGoneError';
  override message = 'The page changed to another in the meantime. Call take_snapshot to see it.';
}

export class CrashedError extends Error {
  override name = 'CrashedError';
  override message = 'The tab has crashed, and what was typed in it is gone. Open the page again with navigate_page.';
}

/** The debugger is not attached, so the command was not sent, or its answer was lost. */
export class DetachedError extends Error {
  override name = 'DetachedError';
}

/** The tab shows nothing that this run can read. The message holds no content of the page. */
export class UnreadableError extends Error {
  override name = 'UnreadableError';

  constructor(
    readonly kind: 'blank' | 'restricted' | 'ungranted' | 'error',
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: turns the errors of the given classes into undefined. */
export function ignoring(...classes: (new (...args: never[]) => Error)[]): (error: unknown) => undefined {
  return (error) => {
    if (!classes.some((errorClass) => error instanceof errorClass)) throw error;
  };
}
