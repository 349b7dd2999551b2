import { refuseIfFailed } from "../../../chain/diagnosis.js";
import { InputError } from "../../../core/errors.js";
import type { Source } from "../../source.js";
import { quote } from "./cost.js";
import { expected, tend } from "./deliver.js";
import { examine } from "./doctor.js";
import { refuseChainlinksTerms, setUp } from "./set-up.js";

const nothingToDo = (): Promise<void> => Promise.resolve();

export const drand: Source = {
  setUp,
  amend(_, terms, options) {
    refuseChainlinksTerms(options);
    return Promise.resolve(terms);
  },
  // An adapter's terms hold for good, and it serves anybody.
  fallBack: (_, fixed) => Promise.resolve(fixed),
  admit: nothingToDo,
  checkCanAdmit: nothingToDo,
  unadmitted: () => Promise.resolve([]),
  // Nor has it an owner.
  ownership: () => Promise.resolve(undefined),
  examineOwnership: () => Promise.resolve([]),
  offer: nothingToDo,
  relinquish: nothingToDo,
  accept: nothingToDo,
  quote,
  examine,
  async checkAnswerable(rpc, terms, outcome) {
    refuseIfFailed((await examine(rpc, terms)).findings, `${outcome}.`);
  },
  tend,
  expected,
  checkCanCome: nothingToDo,
  deliver() {
    throw new InputError(
      "drand's words need no rescue. Run the draw's command again, with --beacon FILE or --relay URL.",
    );
  },
};
