// All that a feature's checks know of a word's source. They pass these values on, and do not look inside them.
export { collectAnswer } from "./chainlink/checks/answer.js";
export { checkLoggedWord, type CheckedWord, checkWord, type LoggedTerms } from "./chainlink/checks/check.js";
export { askIfPending, collectWord, storedWord } from "./chainlink/checks/collect.js";
export { exitsFrom } from "./chainlink/checks/exits.js";
export { WordLogs, wordEmitters } from "./chainlink/checks/logs.js";
export { expectSameOracle, oracleOf, readOracle, type TrustedOracle } from "./chainlink/checks/oracle.js";
export { FAILED_CALLBACK, LATE_AFTER_BLOCKS } from "./chainlink/checks/proof.js";
export { findingsOfWords, WORD_CLAIMS } from "./chainlink/checks/report.js";
export {
  answerSchema,
  type LoggedWord,
  loggedWordSchema,
  type OracleAddress,
  oracleFields,
  type RequestTerms,
  TERMS,
  termsFields,
  termsOf,
} from "./chainlink/checks/schema.js";
