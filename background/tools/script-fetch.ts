import { z } from 'zod';
import { DeniedError, UnknownOutcomeError } from '../../shared/errors.ts';
import { parseSite, siteOf } from '../../shared/sites.ts';
import { readBody } from './read-body.ts';
import { defineTool, type Tool } from './tool.ts';

const MAX_BODY_BYTES = 8 * 2 ** 20;

const Fetch = z.object({
  url: z.string(),
  method: z.string().toUpperCase().default('GET'),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
});

/** The code's `fetch`, as a tool, so that it is permitted and journalled like any other call. */
export function fetchTool(declared: string[], request: unknown): Tool {
  const isRead = ['GET', 'HEAD'].includes(Fetch.safeParse(request).data?.method ?? '');
  return defineTool({
    name: 'fetch',
    description: 'Fetches a URL, without cookies.',
    effect: isRead ? 'read' : 'write',
    dispatches: true,
    schema: Fetch,
    async handler({ url, ...init }, { dispatch, mayRead, signal }) {
      const site = siteOf(url);
      if (!site || !declared.some((text) => parseSite(text) === site)) {
        throw new DeniedError(`fetch may reach only the sites that the tool declares, and ${site ?? url} is not one.`);
      }
      const action = `${init.method} ${url}`;
      const commit = isRead ? undefined : { control: action, values: [{ label: 'Body', value: init.body ?? '' }] };
      await dispatch({ site, access: isRead ? 'read' : 'act', action, text: JSON.stringify({ url, ...init }), commit });
      // A redirect would carry the request to a site that nobody has checked.
      const response = await fetch(url, { ...init, signal, credentials: 'omit', redirect: 'manual' }).catch(() => {
        throw new UnknownOutcomeError(`${site} did not answer.`);
      });
      if (response.type === 'opaqueredirect') throw new Error(`${url} redirects. Fetch the address that it leads to.`);
      mayRead(site);
      const body = await readBody(response, MAX_BODY_BYTES);
      const { status, headers } = response;
      return { text: `HTTP ${status}`, data: { status, headers: Object.fromEntries(headers), body } };
    },
  });
}
