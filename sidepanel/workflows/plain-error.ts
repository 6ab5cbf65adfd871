/** A node's error without the node's id and the error's class, which a program needs and a person does not. */
export const plainError = (error: string): string =>
  error.replace(/^(?:Node ".*?": )?(?:Tool execution failed: )?/, '');
