// A browser keeps storage apart by port, but not cookies. So a cookie tells on which of a host's ports there is work.

const COOKIE = 'lifekit-ports';
const MOST_PORTS = 12;
/** No browser keeps a cookie longer. */
const SECONDS = 400 * 24 * 3600;

function otherPorts(): string[] {
  const ports = new RegExp(`(?:^|; )${COOKIE}=([\\d.]+)`).exec(document.cookie)?.[1].split('.') ?? [];
  return ports.filter((port) => port !== location.port);
}

export function notePort(hasWork: boolean): void {
  if (!location.port) return;
  const ports = [...otherPorts(), ...(hasWork ? [location.port] : [])].slice(-MOST_PORTS);
  // biome-ignore lint/suspicious/noDocumentCookie: a page on plain http has no cookie store
  document.cookie = `${COOKIE}=${ports.join('.')}; max-age=${SECONDS}; samesite=strict`;
}

/** Nothing, unless there is work on another port. */
export function adviceOnPorts(): string {
  const ports = otherPorts().reverse();
  if (ports.length === 0) return '';
  const way = `“life serve --port ${ports[0]}” shows them, and Save all there makes a file to open here`;
  return `The browser keeps a list for each port, and you also have patterns on ${ports.join(', ')}. ${way}.`;
}
