import type { z } from 'zod';

/** "First Name", "first_name" and "firstName" are one name, and so are "Prénom" and "prenom". */
export function foldName(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[^\p{L}\d]/gu, '')
    .toLowerCase();
}

/** What each input may be called in a header: its name, or its title. */
export function namesOfInputs(inputs?: z.core.JSONSchema.JSONSchema): Map<string, string[]> {
  const fields = Object.entries(inputs?.properties ?? {});
  return new Map(fields.map(([name, field]) => [name, [name, Object(field).title ?? name].map(foldName)]));
}

/** The column of each input that has one. A workflow that declares no inputs gets every column under its own name. */
export function matchColumns(columns: string[], inputs?: z.core.JSONSchema.JSONSchema): Record<string, string> {
  if (!inputs?.properties) return Object.fromEntries(columns.map((column) => [column, column]));
  const pairs = [...namesOfInputs(inputs)].flatMap(([input, names]) => {
    const column = columns.find((name) => name === input) ?? columns.find((name) => names.includes(foldName(name)));
    return column === undefined ? [] : [[input, column]];
  });
  return Object.fromEntries(pairs);
}
