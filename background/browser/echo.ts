// Whether a page shows a value that it was sent, given that sites write values in their own way.

/** Patterns are saved in workflows for people to read, and `RegExp.escape` writes each space as `\x20`. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
/** Letters of the scripts that put spaces between words. */
const WORD = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\d]';
/** Prefixes for the country and the trunk come and go. So many digits at the end do not. */
const PHONE_DIGITS = 9;
const ISO_DATE = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/;
const LOCAL_DATE = /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/;

/** Without case and accents, and with one space for any spacing. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u00ad\u200b]/g, '')
    .replace(/\s+/g, ' ')
    .toLowerCase();
}

function dayPattern(year: string, month: number, day: number): string {
  const names = LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).map((style) => new Date(2000, month - 1).toLocaleString(locale, { month: style })),
  );
  const named = [...new Set(names.map((name) => folded(name).replace('.', '')))].join('|');
  const [y, d] = [`(?:${year.slice(0, 2)})?${year.slice(2)}`, `0?${day}(?:st|nd|rd|th|er)?`];
  const m = `(?:0?${month}|${named})`;
  const gap = '(?:[-/., 年月]{1,3}(?:de |of )?)';
  return [
    [year, m, d],
    [d, m, y],
    [m, d, y],
  ]
    .map((order) => order.join(gap))
    .join('|');
}

function datePatterns(value: string): string[] {
  const { year, month, day } = (ISO_DATE.exec(value) ?? LOCAL_DATE.exec(value))?.groups ?? {};
  if (!year) return [];
  const readings = [[Number(month), Number(day)], ...(ISO_DATE.test(value) ? [] : [[Number(day), Number(month)]])];
  return readings.flatMap(([m = 0, d = 0]) => (m >= 1 && m <= 12 ? dayPattern(year, m, d) : []));
}

function amountPatterns(value: string): string[] {
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(value) ?? [];
  if (!whole) return [];
  const decimals = fraction.replace(/0+$/, '');
  const grouped = whole.replace(/\B(?=(?:\d{3})+$)/g, "[,. ']?");
  return [`(?<!\\d[.,])${grouped}${decimals ? `[.,]${decimals}0*` : '(?:[.,]00?)?'}(?![.,]\\d)`];
}

function phonePatterns(value: string): string[] {
  const digits = value.match(/\d/g) ?? [];
  if (digits.length < 7 || !/^\+?[\d ()./-]+$/.test(value) || /^\d+\.\d+$/.test(value)) return [];
  const prefix = digits.length >= PHONE_DIGITS ? '(?:[+(\\d][\\d ().-]{0,12})?' : '\\(?';
  return [prefix + digits.slice(-PHONE_DIGITS).join('[ ()./-]{0,3}')];
}

function valuePattern(given: string): string {
  const value = folded(given).trim();
  if (!value) return '';
  const reformatted = [...datePatterns(value), ...amountPatterns(value)];
  const asTyped = escapeRegExp(value).replaceAll(' ', ' ?').replace(/['’]/g, "['’]");
  const forms = [...reformatted, ...phonePatterns(value), ...(/^\d+(?:\.\d+)?$/.test(value) ? [] : [asTyped])];
  const isWord = (char = ''): boolean => new RegExp(WORD, 'u').test(char);
  return `${isWord(value[0]) ? `(?<!${WORD})` : ''}(?:${forms.join('|')})${isWord(value.at(-1)) ? `(?!${WORD})` : ''}`;
}

/**
 * A test for text that holds the parts in a row. They alternate between the page's own words and values, beginning
 * with the former. A value must stand alone, and may be in another case, or a date, phone number or amount in another form.
 */
export function echoOf(parts: string[]): (text: string) => boolean {
  const patterns = parts.map((part, index) =>
    index % 2 === 1 ? valuePattern(part) : escapeRegExp(folded(part).trim()),
  );
  const pattern = new RegExp(patterns.filter(Boolean).join(' ?'), 'u');
  return (text) => pattern.test(folded(text));
}
