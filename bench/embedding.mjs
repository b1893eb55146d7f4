import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return [server, `http://127.0.0.1:${server.address().port}/`];
}

/**
 * Somebody's page, with `body` in it and `files` beside it, and the built viewer on another origin, as on a CDN.
 * `sent` has what that one has served, by name.
 */
export async function serveEmbedding(body, files = {}) {
  const sent = new Map();
  const [cdn, cdnUrl] = await listen(({ url }, response) => {
    const name = basename(url) || 'index.html';
    const file = new URL(`../dist/viewer/${name}`, import.meta.url);
    if (!existsSync(file)) return response.writeHead(404).end();
    sent.set(name, readFileSync(file));
    response.writeHead(200, {
      'content-type': TYPES[extname(name)] ?? 'text/plain',
      'access-control-allow-origin': '*',
    });
    response.end(sent.get(name));
  });
  const page = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <script type="module" src="${cdnUrl}life-viewer.js"></script>${body}`;
  const [site, url] = await listen(async ({ url }, response) => {
    if (url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(page);
    const file = await files[url.slice(1)];
    response.writeHead(file ? 200 : 404).end(file);
  });
  const close = () => {
    for (const server of [cdn, site]) server.close().closeAllConnections();
  };
  return { url, sent, close };
}
