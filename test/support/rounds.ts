import * as operate from "../../src/operate.js";
import { eventOf } from "../swiss/support.js";

const { deployBook, EventWriter, fundSubscription, pairOnChain, registerEvent, Sender } = operate;

/** Registers a Swiss event in the RoundBook at `address`, and pairs its first round. Gives the query that verifies it. */
export async function firstRoundIn(account, address) {
  const [{ book, terms }, sender] = [await deployBook(account, { address }), await Sender.of(account)];
  await fundSubscription(account, terms, 10n ** 18n);
  const tournament = eventOf(4);
  const registration = { format: "swiss", version: 1, title: tournament.terms.title, eventsBefore: 0 };
  const event = await registerEvent(sender, book, registration);
  await pairOnChain(await EventWriter.open(sender, book, event, terms), tournament);
  return { address, event };
}
