import type { Source } from "../../source.js";
import { amendTerms } from "./choose.js";
import { checkAnswerable, examine, fallBack } from "./doctor.js";
import { checkBlockHashKnown, deliverProof } from "./rescue.js";
import { addConsumer, checkOwnsSubscription, readConsumers, subscribe } from "./subscribe.js";
import { quote } from "./tariff.js";
import { tendRequest } from "./waiting.js";

export const chainlink: Source = {
  setUp: subscribe,
  amend: amendTerms,
  fallBack,
  admit: addConsumer,
  checkCanAdmit: checkOwnsSubscription,
  admitted: readConsumers,
  quote,
  examine,
  checkAnswerable,
  whenLate: "See that the subscription has funds",
  tend: tendRequest,
  checkCanCome: checkBlockHashKnown,
  deliver: deliverProof,
};
