// Keeps cookies, tokens and passwords out of what is shown of a page's traffic.
const MASK = '••••';
const SECRET_HEADER = /cookie|auth(?!ority)|token|secret|session|api.?key|[cx]srf|signature|credential|jwt/i;
const SECRET_NAME =
  /^(?:p|pw|pwd|pass|key|sig|sid|otp|pin|cv[vc]|jwt|auth|session)$|passw|secret|token$|authorization|cookie|session.?id|api.?key|[cx]srf|signature|card.?number/i;

/** Masks the values of secret fields in JSON, forms, multipart bodies, markup and the queries of addresses. */
export function maskCredentials(text: string): string {
  const mask = (whole: string, before: string, name: string): string =>
    SECRET_NAME.test(name) ? before + MASK : whole;
  return text
    .replace(/("([\w.-]{1,60})"\s*:\s*)(?:"(?:[^"\\]|\\.)*"|\d+)/g, (whole, before: string, name: string) =>
      SECRET_NAME.test(name) ? `${before}"${MASK}"` : whole,
    )
    .replace(/(?<=^|[?&#])(([\w.%-]{1,60})=)[^&#?\s"']+/g, (whole, before: string, name: string) =>
      // In a query, `p` is a page number far more often than a password.
      name === 'p' && /=\d{1,3}$/.test(whole) ? whole : mask(whole, before, name),
    )
    .replace(/(name="([^"]{1,60})"\r\n\r\n)[^\r]*/g, mask)
    .replace(/(name="([^"]{1,60})"[^<>]{0,200}?\s(?:value|content)=")[^"]*/g, mask)
    .replace(/(\bBearer )[\w.~+/=-]{8,}/g, `$1${MASK}`);
}

export function describeHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers)
    .filter(([name]) => !SECRET_HEADER.test(name))
    .map(([name, value]) => `  ${name}: ${maskCredentials(value).slice(0, 300)}`);
}
