import { type Mpi, type Request, TAGS } from './mpi.js';

/** Letters of JSON data between ranks. Nothing here waits, and one rank's letters to another arrive in order. */
export class Mailbox<Letter> {
  private sending: Request[] = [];
  private arriving: { from: number; bytes: Buffer; request: Request }[] = [];

  constructor(private readonly mpi: Mpi) {}

  /** The transfers that have to end before MPI does. */
  get unsent(): readonly Request[] {
    return this.sending;
  }

  post(to: number, letter: Letter): void {
    this.sending.push(this.mpi.send(Buffer.from(JSON.stringify(letter)), to, TAGS.letter));
  }

  /** What has arrived since the last call. */
  collect(): { from: number; letter: Letter }[] {
    const { mpi } = this;
    this.sending = this.sending.filter((request) => !request.isDone());
    // A probe may only notice a message that the next one reports.
    const probe = (): ReturnType<Mpi['probe']> => mpi.probe(TAGS.letter) ?? mpi.probe(TAGS.letter);
    for (let next = probe(); next; next = probe()) {
      const bytes = Buffer.alloc(next.bytes);
      this.arriving.push({ from: next.from, bytes, request: mpi.receive(bytes, next.from, TAGS.letter) });
    }
    const letters: { from: number; letter: Letter }[] = [];
    const behind = new Set<number>();
    this.arriving = this.arriving.filter(({ from, bytes, request }) => {
      if (behind.has(from) || !request.isDone()) return behind.add(from);
      letters.push({ from, letter: JSON.parse(bytes.toString()) });
      return false;
    });
    return letters;
  }
}
