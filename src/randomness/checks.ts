// All that a feature's checks know of a word's source. They pass these values on, and do not look inside them.
export { collectAnswer } from "./chainlink/checks/answer.js";
export { exitsFrom } from "./chainlink/checks/exits.js";
export { FAILED_CALLBACK } from "./chainlink/checks/proof.js";
export {
  answerSchema,
  type LoggedWord,
  loggedWordSchema,
  type RequestTerms,
  TERMS,
  termsFields,
  termsOf,
} from "./chainlink/checks/schema.js";
export { checkLoggedWord, checkWord, type LoggedTerms } from "./checks/check.js";
export { askIfPending, collectWord, storedWord } from "./checks/collect.js";
export { WordLogs, wordEmitters } from "./checks/logs.js";
export { contractsOfOracle, expectSameOracle, lateAfterBlocks, oracleOf, readOracle } from "./checks/origin.js";
export { findingsOfWords } from "./checks/report.js";
export { type OracleAddress, oracleFields, type TrustedOracle } from "./checks/schema.js";
export { type CheckedWord, UNREAD_WORD_CLAIMS, WORD_CLAIMS } from "./checks/source.js";
