import type { Source } from "../../source.js";
import { amendTerms } from "./choose.js";
import { checkAnswerable, examine, fallBack } from "./doctor.js";
import {
  acceptSubscription,
  examineOwnership,
  offerSubscription,
  readOwnership,
  relinquishSubscription,
} from "./ownership.js";
import { checkBlockHashKnown, deliverProof } from "./rescue.js";
import { addConsumer, checkOwnsSubscription, findUnadmitted, subscribe } from "./subscribe.js";
import { quote } from "./tariff.js";
import { tendRequest } from "./waiting.js";

export const chainlink: Source = {
  setUp: subscribe,
  amend: amendTerms,
  fallBack,
  admit: addConsumer,
  checkCanAdmit: checkOwnsSubscription,
  unadmitted: findUnadmitted,
  ownership: readOwnership,
  examineOwnership: (rpc, _terms, ownership, operator) => examineOwnership(rpc, ownership, operator),
  offer: offerSubscription,
  relinquish: relinquishSubscription,
  accept: acceptSubscription,
  quote,
  examine,
  checkAnswerable,
  async tend(sender, terms, words) {
    for (const word of words) await tendRequest(sender, terms, word);
  },
  // It answers when it does.
  expected: () => Promise.resolve(undefined),
  checkCanCome: checkBlockHashKnown,
  deliver: deliverProof,
};
