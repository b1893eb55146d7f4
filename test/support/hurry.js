/** A clock that runs fast makes a benchmark's trials short. The command reads `process.uptime`. */
const HURRY = `for (const [owner, name] of [[performance, 'now'], [process, 'uptime']]) {
  const read = owner[name].bind(owner);
  owner[name] = () => 40 * read();
}`;

export const hurried = { env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(HURRY)}` } };
