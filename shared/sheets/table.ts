export type Row = Record<string, unknown>;

export interface Table {
  columns: string[];
  rows: Row[];
}

export const MAX_ROWS = 200_000;

export const SHEET_FORMATS = ['csv', 'xlsx', 'json'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

export function tableOf(rows: Row[]): Table {
  const columns = new Set<string>();
  for (const row of rows) for (const column of Object.keys(row)) columns.add(column);
  return { columns: [...columns], rows };
}

export function cellText(value: unknown): string {
  return value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}
