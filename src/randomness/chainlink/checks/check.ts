import { type SourceChecks, WORD_CLAIMS } from "../../checks/source.js";
import { checkOracle, identifyOracle } from "./oracle.js";
import { checkAnswer } from "./proof.js";
import { checkRequest } from "./request.js";

export const checkChainlinkWord: SourceChecks = (list, state, { logs, terms }, circumstances) => {
  const { origin, trusted, hasResult, needless } = circumstances;
  const oracle = identifyOracle(origin, terms.keyHash, trusted);
  const request = list.run(WORD_CLAIMS.request, () =>
    needless !== undefined && state.requestedIn === 0
      ? { detail: needless }
      : checkRequest(logs, state, terms, hasResult),
  );
  list.run(WORD_CLAIMS.oracle, () => checkOracle(oracle, origin.chainId));
  const hidden = list.run(WORD_CLAIMS.proof, () =>
    needless === undefined ? checkAnswer(logs, state, request, terms, state.answer, oracle) : { detail: needless },
  );
  return { oracle, proofHidden: hidden === true };
};
