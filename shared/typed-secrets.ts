// Spots the passwords, codes and card numbers in a message, by their labels and their shape.
import { sitesIn } from './sites.ts';

export const MASK = '••••';

const LINK = String.raw`(?:\s(?:for|on|at)\s\S{1,80}?(?=:\s|\s(?:is|to)\b))?(?<link>\s{0,3}[:：=]\s{0,3}|\s(?:is|to):?\s|\s?[是为][:：]?\s?|\s|(?<=\p{Script=Han}))`;
const QUOTED = '["“「\'`](?<quoted>[^"”」\'`\\n]{3,200})["”」\'`](?!\\w)';
const PASSWORD = new RegExp(
  String.raw`(?:\b(?:pass(?:word|code|phrase|wd)|pwd)|密码|口令)${LINK}(?:${QUOTED}|(?<bare>[!-~\p{Script=Latin}]{4,200}))`,
  'dgiu',
);
const CODE = new RegExp(
  String.raw`(?:\b(?:pin|otp|cv[vc]2?|(?:security|verification|one-time|2fa|sms|pin) code)|验证码|安全码)${LINK}(?<bare>\d{3,8})\b`,
  'dgiu',
);
/** What follows "password:" in code, or in a question about one. */
const NO_VALUE = /^(?:string|text|null|undefined|none|true|false|required|optional|what|which|where|when)[?,;)}]*$/;
const CARD = /(?<![\w.-])[2-6](?:\d{12,18}|\d{3}([ -])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{4}))(?![\w-])/g;
const CARD_WORD = /\b(?:card|visa|mastercard|amex|pay)|卡|支付|付款/i;
/** A user's name can look like a host. */
const USER_NAME = /(?:\b(?:as|user(?: ?name)?)\b|用户名|账号)\W{0,3}[\w.-]+/gi;

interface Span {
  start: number;
  end: number;
}

export interface TypedSecret {
  value: string;
  /** The site that the message names last before it, or else first after it. */
  site?: string;
}

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, digit, at) => sum + (at % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0) % 10 === 0;
}

function labelledSpan({ groups = {}, indices }: RegExpExecArray): Span | [] {
  const { link = '', quoted, bare = '' } = groups;
  const [start = 0] = indices?.groups?.[quoted ? 'quoted' : 'bare'] ?? [];
  const value = quoted ?? bare.replace(/[.,;]$/, '');
  // "The password field" and "the password is wrong!" hold none.
  const isWord = /^\(?\p{L}[\p{Ll}'’/-]*[?!):]*$/u.test(value);
  const isSecret = quoted || !isWord || (/[:：=]/.test(link) && !NO_VALUE.test(value));
  return isSecret && !/^(?:\{\{|https?:)/.test(value) ? { start, end: start + value.length } : [];
}

function spansIn(text: string): Span[] {
  const labelled = [...text.matchAll(PASSWORD), ...text.matchAll(CODE)].flatMap(labelledSpan);
  // One order number in ten passes the check too, so a card needs its usual groups, or a word about paying.
  const isAboutPaying = CARD_WORD.test(text);
  const cards = [...text.matchAll(CARD)]
    .filter(([number, gap]) => (gap || isAboutPaying) && passesLuhn(number))
    .map(({ 0: number, index }) => ({ start: index, end: index + number.length }));
  return [...labelled, ...cards]
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at, all) => start >= (all[at - 1]?.end ?? 0));
}

/** The text before each span, and after the last. */
function textAround(text: string, spans: Span[]): string[] {
  return [...spans, undefined].map((span, at) => text.slice(spans[at - 1]?.end, span?.start));
}

export function maskTypedSecrets(text: string): string {
  return textAround(text, spansIn(text)).join(MASK);
}

export function typedSecretsIn(text: string): TypedSecret[] {
  const spans = spansIn(text);
  const named = textAround(text, spans).map((part) => sitesIn(part.replace(USER_NAME, '')));
  let [site] = named.flat();
  return spans.map(({ start, end }, at) => {
    site = named[at]?.at(-1) ?? site;
    return { value: text.slice(start, end), site };
  });
}
