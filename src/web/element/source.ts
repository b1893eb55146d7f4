import { messageOf } from '../../base/errors.js';

/** Unicode's separators of lines and of paragraphs stand for the markup's. */
const BREAK = '\u2028';
const EDGE = '\u2029';

/** Without the blank lines and the indentation that the page's markup puts around it. */
function unindented(text: string): string {
  const lines = text
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split('\n');
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** The editors of blogs and forums turn line ends into `<br>` or paragraphs, and may keep the line end as well. */
function textIn(host: HTMLElement): string {
  const marked = (node: Node): string => {
    if (node instanceof Text) return node.data;
    const text = Array.from(node.childNodes, marked).join('');
    return node.nodeName === 'BR' ? BREAK : /^(?:P|DIV|PRE)$/.test(node.nodeName) ? EDGE + text + EDGE : text;
  };
  return marked(host)
    .replaceAll('\u00a0', ' ')
    .replace(/(?:\n[ \t]*)?\u2028(?:[ \t]*\n)?/g, '\n')
    .replace(/\n?[ \t]*\u2029(?:\s*\u2029)?(?:[ \t]*\n)?/g, '\n');
}

async function download(src: string, signal: AbortSignal): Promise<Uint8Array> {
  try {
    const response = await fetch(src, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`${src} could not be fetched: ${messageOf(cause)}`, { cause });
  }
}

/** An element's pattern file: from its `src`, else its `pattern`, else its text. */
export async function sourceOf(host: HTMLElement, signal: AbortSignal): Promise<string | Uint8Array> {
  const src = host.getAttribute('src');
  if (src) return download(src, signal);
  const text = host.getAttribute('pattern')?.trim() || unindented(textIn(host));
  if (!text) throw new Error('there is none; give this element a pattern as its text, or a src or pattern attribute');
  return text;
}
