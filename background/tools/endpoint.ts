// What REST and MCP tools share: they send a model's arguments to a server that the user set up.
import type { FormValue } from '../../shared/questions.ts';
import { cellText } from '../../shared/sheets/table.ts';
import { isCredential } from '../../shared/tools-file.ts';
import type { CallContext } from './tool.ts';

export function valuesOf(args: unknown): FormValue[] {
  return Object.entries(args ?? {}).map(([label, value]) => ({ label, value: cellText(value) }));
}

/** A server may echo what it was sent, so credentials that are written out in the configuration are hidden too. */
export function concealCredentials(headers: Record<string, string> = {}, context: CallContext): void {
  for (const [name, value] of Object.entries(headers)) {
    const credential = value.replace(/^(?:Bearer|Basic|Token) /i, '');
    if (isCredential(name, value)) context.conceal(credential);
  }
}
