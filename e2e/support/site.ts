import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * A loopback server for inline pages. The test browser sends every `*.test` host to it.
 * A route is HTML, or a function of Node's request and response; the request's `body` is a Buffer.
 */
export async function startSite() {
  const routes = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    requests.push({
      method: request.method,
      host: url.hostname,
      path: url.pathname,
      query: url.search,
      body: `${body}`,
    });
    const route = routes.get(url.pathname);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (typeof route === 'function') route(Object.assign(request, { body }), response);
    else response.writeHead(route === undefined ? 404 : 200).end(`<!doctype html>${route ?? 'Not found'}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = (path = '/', host = 'app.test') => `http://${host}:${server.address().port}${path}`;
  const posts = () => requests.filter(({ method }) => method === 'POST');
  return {
    requests,
    posts,
    /** The body of each POST so far. */
    posted: () => posts().map(({ body }) => body),
    url,
    /** Serves the route and returns its URL. */
    serve(route, path = '/', host = 'app.test') {
      routes.set(path, route);
      return url(path, host);
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
