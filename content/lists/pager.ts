import type { ListApi } from '../../shared/list-protocol.ts';
import { closest, descendants, is, isRendered } from '../dom.ts';
import { nameOf } from '../see/names.ts';
import { elementOf } from '../see/refs.ts';
import { addressOf } from '../see/rows.ts';
import { isDisabled } from '../see/states.ts';

const NEXT = /^\W*(?:next(?: page)?|older(?: \w+)?|(?:load|show) more(?: results)?|下一?页|加载更多)\W*$/i;
const ARROW = /^[›»>→❯]$/;
const PREVIOUS = /^\W*(?:prev(?:ious)?(?: page)?|上一?页)\W*$/i;

function isSpent(control: Element): boolean {
  const isSelfLink = addressOf(control) !== '' && (control as HTMLAnchorElement).href === location.href;
  const isGreyed = [control, control.parentElement].some((one) =>
    /(?:^|[\s_-])disabled(?:\s|$)/i.test(one?.getAttribute('class') ?? ''),
  );
  return isSelfLink || isGreyed || isDisabled(control);
}

export const leadsNowhere: ListApi['leadsNowhere'] = (ref) => isSpent(elementOf(ref));

export const pager: ListApi['pager'] = () => {
  const controls = descendants(document.documentElement)
    .filter((one) => is(one, 'a[href], button, [role=button]') && isRendered(one) && !isSpent(one))
    .filter((one) => !closest(one, '[class*=carousel], [class*=slider], [aria-roledescription=carousel]'))
    .toArray();
  const current = document.querySelector('[aria-current=page], [class*=pag] :is(.active, .current)');
  const following = String(Number(current?.textContent) + 1);
  const leadsOn = (name: string): boolean => NEXT.test(name) || ARROW.test(name) || name === following;
  const next = controls.find((one) => is(one, '[rel~=next]') || leadsOn(nameOf(one)));
  const previous = controls.find((one) => addressOf(one) && (is(one, '[rel~=prev]') || PREVIOUS.test(nameOf(one))));
  return { next: next && (nameOf(next) || 'Next'), previous: previous && (nameOf(previous) || 'Previous') };
};
