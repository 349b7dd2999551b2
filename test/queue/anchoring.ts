import { encodeAnchor, Tape } from "../../src/queue/rules/tape.js";
import { QUEUE_FORMAT, QUEUE_VERSION } from "../../src/queue/rules/format.js";
import { httpTape, verifyTape } from "../../src/index.js";
import { countEvents, EventWriter, registerEvent, Sender } from "../../src/operate.js";
import { serve } from "./serving.js";

export const sourceOf = (chunks, anchor, first = 1) => ({
  index: async () => ({ first, last: chunks.length, anchor }),
  chunk: async (number) => (number < first ? undefined : chunks[number - 1]),
});

/** A new event in the book, to which the test commits whatever it likes. */
export async function newEvent(account, { book, terms }, title) {
  const sender = await Sender.of(account);
  const eventsBefore = await countEvents(sender, book);
  const event = await registerEvent(sender, book, {
    format: QUEUE_FORMAT,
    version: QUEUE_VERSION,
    title,
    eventsBefore,
  });
  let round = 0;
  return {
    place: { chainId: 31_337, book: book.address.toLowerCase(), event },
    /** Gives the operation that brings the anchor's word onto a tape. */
    async commit(sealed) {
      const writer = await EventWriter.open(sender, book, event, terms);
      await writer.commit(encodeAnchor(sealed));
      return { op: "word", round: ++round, word: String(await writer.awaitWord()) };
    },
  };
}

/** A service that anchors only when it is told. It has not yet put its event's place onto the tape. */
export async function serveWithEvent(database, account, deployed) {
  const queue = await serve(database);
  const { service } = queue;
  const machine = () => service.replica.machine;
  const event = await newEvent(account, deployed, machine().head.queue);
  return {
    ...{ ...queue, ...event },
    id: machine().head.queue,
    /** Seals a chunk, anchors it, and starts the next with the word. */
    async anchor() {
      if (machine().head.anchor === null) await service.perform({ op: "anchor", place: event.place });
      await service.perform(await event.commit(await queue.seal()));
    },
    /** Gives the first one's receipt. */
    async match(one, other) {
      const { receipt } = await queue.enqueue(one, 1000);
      await queue.enqueue(other, 1000);
      await service.tick();
      return receipt;
    },
    published: async () => (await verifyTape(httpTape(queue.url))).evidence.chunks,
    /** A tape of the operator's own making, which goes on after the last chunk from the present state, with changes. */
    fork: async (changes) => new Tape({ ...(await queue.sealed()), state: { ...machine().state(), ...changes } }),
  };
}
