// From an action to an observation that shows its result.
import { median, medianTime } from '../measure.ts';
import type { Action, Control, Driver } from './drivers/driver.ts';
import type { ErrandDriver } from './drivers/errand.ts';
import type { SavedPage } from './saved-pages.ts';
import { bestPeer, each, MISSED, type Row } from './table.ts';

const BUTTON: Control = ['button', 'Count up'];
const FIELDS = Array.from({ length: 10 }, (_, index) => `Field ${index}`);

/** Each calls `show` when its result is there. */
const LATE_RESULTS = {
  'fetch, 300 ms': `fetch('/slow').then((reply) => reply.text()).then(show)`,
  'a fetch whose body is never read': `fetch('/slow').then(show)`,
  'XHR, 300 ms': `{ const request = new XMLHttpRequest(); request.open('GET', '/slow'); request.onload = show; request.send() }`,
  'a timer, 1 s': 'setTimeout(show, 1000)',
  'a debounce, 250 ms': 'clearTimeout(window.timer); window.timer = setTimeout(show, 250)',
  'a transition, 400 ms': `bar.ontransitionend = show; bar.style.width = (count % 2 ? 10 : 200) + 'px'`,
  'a route change and a fetch': `onhashchange = () => fetch('/slow').then((reply) => reply.text()).then(show); location.hash = count + 1`,
  'a chain of those, 2.6 s': `setTimeout(() => fetch('/slow').then(() => setTimeout(() => fetch('/slow').then(show), 1000)), 1000)`,
};

const RESTLESS = {
  polling: `setInterval(() => fetch('/slow').then(() => bar.title++), 100)`,
  streaming: `new EventSource('/events').onmessage = ({ data }) => { bar.textContent = data }`,
  animating: `bar.animate({ width: ['10px', '200px'] }, { duration: 500, iterations: Infinity });
    (function draw() { bar.title++; requestAnimationFrame(draw) })()`,
};

const counterPage = (onClick: string, onLoad = ''): string => `<button id=add>Count up</button><p id=out></p>
  <div id=bar style="width: 10px; height: 20px; transition: width 400ms"></div><script>let count = 0;
  const show = () => { out.textContent = 'Counted ' + ++count + ' times at ' + Date.now() };
  add.onclick = () => { ${onClick} }; ${onLoad}</script>`;

async function refsOn(driver: Driver, url: string, controls: Control[]): Promise<string[]> {
  const { shown } = await driver.act([{ open: url }], true);
  const seen = controls.every((control) => driver.refIn(shown, control)) ? shown : (await driver.snapshot()).shown;
  return controls.map((control) => driver.refIn(seen, control) ?? '');
}

/** For each click, its time and how long after the result appeared it returned. Both are NaN if it did not show it. */
async function clicks(driver: Driver, ref: string, times: number): Promise<{ ms: number; lag: number }[]> {
  const samples = [];
  for (let click = 0; click < times; click++) {
    const startedAt = performance.now();
    const { shown } = await driver.act([{ click: ref }], true);
    const [ms, now] = [performance.now() - startedAt, Date.now()];
    const result = shown.match(new RegExp(`Counted ${click + 1} times(?: at (\\d+))?`));
    if (!result) return [{ ms: MISSED, lag: MISSED }];
    samples.push({ ms, lag: now - Number(result[1]) });
  }
  return samples;
}

async function clickTime(driver: Driver, url: string, times: number, prepare?: () => Promise<void>): Promise<number> {
  const [ref] = await refsOn(driver, url, [BUTTON]);
  await prepare?.();
  return median((await clicks(driver, ref, times)).map(({ ms }) => ms));
}

async function formTime(driver: Driver, url: string): Promise<number> {
  const refs = await refsOn(driver, url, [...FIELDS.map((name): Control => ['textbox', name]), BUTTON]);
  let round = 0;
  return medianTime(driver.waits && driver.name !== 'Errand' ? 5 : 21, async () => {
    const value = `Value ${round++}`;
    const fills = refs.slice(0, -1).map((fill): Action => ({ fill, role: 'textbox', value }));
    const { shown } = await driver.act([...fills, { click: refs.at(-1) }], true);
    if (!shown.includes(`Sent 10 of ${value}`)) throw new Error(`${driver.name} did not send the form:\n${shown}`);
  });
}

async function bringToFront(errand: ErrandDriver, url: string): Promise<void> {
  const targets = await (await fetch(`${errand.endpoint()}/json`)).json();
  await fetch(`${errand.endpoint()}/json/activate/${targets.find((target) => target.url === url).id}`);
}

export async function* steps(drivers: Driver[], site, pages: SavedPage[]): AsyncGenerator<Row> {
  const tinyUrl = site.serve(counterPage('show()'), '/tiny');
  const tiny = await each(drivers, (driver) => clickTime(driver, tinyUrl, 15));
  const waiting = bestPeer(tiny.map((ms, index) => (drivers[index].waits ? ms : undefined)));
  yield { measure: 'Click on a tiny page, ms', values: tiny, target: Math.min(25, waiting / 10) };

  const real = await each(drivers, async (driver) => {
    const times = [];
    for (const page of pages) times.push(await clickTime(driver, page.withCounter(), 5));
    // A page that Errand fails on fails the row. A peer is judged by the pages that it manages.
    return driver === drivers[0] && times.includes(MISSED) ? MISSED : median(times.filter(Number.isFinite));
  });
  yield { measure: 'Click on a saved page, median over the pages, ms', values: real, target: bestPeer(real) / 2 };

  const form = site.serve(`<form onsubmit="const values = [...new FormData(this).values()];
    out.textContent = 'Sent ' + values.filter((one) => one === values[0]).length + ' of ' + values[0]; return false">
    ${FIELDS.map((name) => `<p><label>${name} <input name=field></label>`).join('')}<button>Count up</button></form><p id=out>`);
  const forms = await each(drivers, (driver) => formTime(driver, form));
  yield { measure: 'Ten fields and submit, ms', values: forms, target: bestPeer(forms) };
}

export async function* lateResults(drivers: Driver[], site): AsyncGenerator<Row> {
  site.serve((_, response) => setTimeout(() => response.end('Here'), 300), '/slow');
  for (const [cause, script] of Object.entries(LATE_RESULTS)) {
    const values = await each(drivers, async (driver) => {
      const [ref] = await refsOn(driver, site.serve(counterPage(script)), [BUTTON]);
      return Math.max(...(await clicks(driver, ref, 5)).map(({ lag }) => lag));
    });
    yield { measure: `Result by ${cause}: worst ms from appearing to the reply`, values, target: 40 };
  }
}

export async function* surroundings([errand]: Driver[], site): AsyncGenerator<Row> {
  site.serve((_, response) => setTimeout(() => response.end('Here'), 300), '/slow');
  site.serve((_, response) => {
    response.setHeader('content-type', 'text/event-stream');
    const timer = setInterval(() => response.write(`data: ${Date.now()}\n\n`), 50);
    response.on('close', () => clearInterval(timer));
  }, '/events');
  const url = site.serve(counterPage('show()'), '/tiny');
  const behind = await clickTime(errand, url, 41);
  for (const [kind, script] of Object.entries(RESTLESS)) {
    const ms = await clickTime(errand, site.serve(counterPage('show()', script)), 41);
    yield { measure: `Added to a click by a page that is ${kind}, ms`, values: [ms - behind], target: 20 };
  }
  const inFront = await clickTime(errand, url, 41, () => bringToFront(errand as ErrandDriver, url));
  yield { measure: 'Click in the front tab, ms', values: [inFront] };
  yield { measure: 'Click in a background tab, ms', values: [behind], target: inFront * 1.5 };
}
