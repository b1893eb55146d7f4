// The whole list of patterns as one file. See docs/contributing.md.
import { textOfFile } from '../../../formats/stream/encoding.js';
import { LIST_FORMAT } from '../../protocol.js';
import { VERSION as WORK_VERSION, type Work } from './store.js';

const VERSION = 1;

export function writeListFile(works: readonly Work[]): Blob {
  const lines = works.map((work, index) => `${index > 0 ? ',' : ''}\n${JSON.stringify(work)}`);
  return new Blob([`{"format":"${LIST_FORMAT}","version":${VERSION},"patterns":[`, ...lines, '\n]}\n']);
}

function isWork(work: Work | undefined): boolean {
  const { version, id, name = '', time, picture, served, writer, saves } = work?.summary ?? ({} as Work['summary']);
  return (
    Array.isArray(work?.files) &&
    [id, name, picture, served, writer, ...work.files].every((text) => typeof text === 'string') &&
    [version, time, saves].every(Number.isFinite)
  );
}

/** All of it, or an error. */
export function readListFile(bytes: Uint8Array): Work[] {
  const damaged = new Error('the list of patterns is damaged or cut short');
  let list: { version: number; patterns: Work[] };
  try {
    list = JSON.parse(textOfFile(bytes));
  } catch {
    throw damaged;
  }
  const patterns = Array.isArray(list.patterns) ? list.patterns : undefined;
  if (list.version > VERSION || patterns?.some((work) => work?.summary?.version > WORK_VERSION))
    throw new Error('it was saved by a newer release of lifekit');
  if (!patterns?.every(isWork)) throw damaged;
  return patterns;
}
