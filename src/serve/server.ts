import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { hostname } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { LifeError, type Pattern, type Universe, writePattern } from '../index.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import { distFile } from '../platform/node/package.js';

export interface ServeOptions {
  /** What the viewer opens. Without it, the viewer shows the last work done in that browser. */
  pattern?: Pattern | Universe;
  /** 0 takes a free port. By default it is 2323, or else the next that is free. */
  port?: number;
  /** The address to listen on: 127.0.0.1 by default, which only this machine can reach. */
  host?: string;
}

export interface ViewerServer {
  readonly url: string;
  /** Stops listening and drops every connection. Until then the server keeps the process alive. */
  close(): Promise<void>;
}

/** @internal A browser keeps its storage by port, so a steady default lets work outlast the server. */
export const USUAL_PORT = 2323;
const SPARE_PORTS = 100;

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** All that is served, by path. No request ever leads to the file system. */
function siteWith(pattern: ServeOptions['pattern']): Map<string, string> {
  const folder = dirname(distFile('viewer/index.html'));
  const site = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name), 'utf8')]));
  const text = pattern && writePattern(pattern, 'macrocell');
  // The page finds earlier work on the pattern by this name, so it has to outlast the server.
  const name = text ? `pattern-${createHash('sha256').update(text).digest('hex').slice(0, 32)}.mc` : '';
  if (text) site.set(`/${name}`, text);
  const blank = site.get('/index.html') as string;
  const page = blank.replace('name="served-pattern" content=""', `name="served-pattern" content="${name}"`);
  return site.set('/', page).set('/index.html', page);
}

/** Another site can point a name of its own at this machine (DNS rebinding), but cannot send any of these. */
function isOwnName(header: string | undefined, host: string): boolean {
  const [, bracketed, plain] = /^(?:\[([^\]]+)\]|([^:]+))(?::\d+)?$/.exec(header?.toLowerCase() ?? '') ?? [];
  const name = bracketed ?? plain ?? '';
  const ownNames = ['localhost', host, ...(isWildcard(host) ? [hostname()] : [])];
  return isIP(name) !== 0 || ownNames.some((own) => own.toLowerCase() === name);
}

const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::';

function answer(request: IncomingMessage, response: ServerResponse, site: Map<string, string>, host: string): void {
  const send = (status: number, body: string, type: string = 'text/plain; charset=utf-8'): void => {
    response.writeHead(status, {
      allow: 'GET, HEAD',
      'cache-control': 'no-cache',
      'content-length': Buffer.byteLength(body),
      'content-type': type,
      // These two isolate the page, which lets it use threads.
      'cross-origin-embedder-policy': 'require-corp',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    });
    response.end(body);
  };
  const path = (request.url ?? '').replace(/\?.*/s, '');
  const body = site.get(path);
  if (!isOwnName(request.headers.host, host)) send(403, 'This server does not go by that name.\n');
  else if (request.method !== 'GET' && request.method !== 'HEAD') send(405, 'This server only reads.\n');
  else if (body === undefined) send(404, 'Not found.\n');
  else send(200, body, MEDIA_TYPES[path === '/' ? '.html' : extname(path)]);
}

function listeningError(cause: NodeJS.ErrnoException, host: string, port: number): LifeError {
  const messages: Record<string, string> = {
    EADDRINUSE: `port ${port} is already in use; choose another, or 0 for a free one`,
    EACCES: `port ${port} needs more privileges; choose one above 1023`,
    EADDRNOTAVAIL: `${host} is not an address of this machine`,
  };
  const message = messages[cause.code ?? ''] ?? `cannot listen on ${host}: ${cause.message}`;
  return new LifeError('argument', message, { cause });
}

/** Serves the browser viewer, and nothing else but the one pattern. */
export async function serveViewer(options: ServeOptions = {}): Promise<ViewerServer> {
  checkOptionsObject(options);
  const { pattern, port, host = '127.0.0.1' } = options;
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw new LifeError('argument', `the port has to be a whole number from 0 to 65535, not ${port}`);
  }
  // Node would take an empty host to mean every address.
  if (typeof host !== 'string' || !host) throw new LifeError('argument', 'the host has to be an address or a name');

  const site = siteWith(pattern);
  const server = createServer((request, response) => answer(request, response, site, host));
  const listen = (at: number): Promise<unknown> =>
    once(server.listen(at, host), 'listening').catch((error) => {
      if (port !== undefined || error.code !== 'EADDRINUSE' || at === 0) throw listeningError(error, host, at);
      return listen(at < USUAL_PORT + SPARE_PORTS ? at + 1 : 0);
    });
  await listen(port ?? USUAL_PORT);

  const name = isWildcard(host) ? 'localhost' : isIP(host) === 6 ? `[${host}]` : host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}/`,
    close: (): Promise<void> =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
