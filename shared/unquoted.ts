/** A target's `near` is in double quotes where it has to match whole. */
export const unquoted = (near: string): string => near.replace(/^"(.*)"$/s, '$1');
