/** The exit codes that outside scripts rely on. */
export const ExitCode = { done: 0, no: 1, badInput: 2, cannotTell: 3 } as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

/** A known cause of failure, and what to do about it. */
export interface Problem {
  /** Stable across releases, so that programs need not read sentences. */
  code: string;
  /** For anybody, so it names no flag and no command. */
  advice: string;
  /** What a user of the command can type. It follows the sentence in a terminal. */
  hint?: string;
}

/** Its message is the sentence, and then the problem's hint. */
export class ExplainedError extends Error {
  readonly problem: Problem | undefined;

  constructor(
    readonly sentence = "",
    about: Problem | ErrorOptions = {},
  ) {
    const problem = "code" in about ? about : undefined;
    super(problem?.hint === undefined ? sentence : `${sentence} ${problem.hint}`, about as ErrorOptions);
    this.problem = problem;
  }
}

/** A failure that a user can act on: the message is a full sentence, printed without a stack trace. */
export abstract class DrawproofError extends ExplainedError {
  abstract readonly exitCode: ExitCode;
  /** The hashes of the transactions that the failed step had broadcast, if any. The message names them too. */
  declare transactions?: string[];
}

/** Bad usage or a bad file. Nothing was changed. */
export class InputError extends DrawproofError {
  override readonly name: string = "InputError";
  readonly exitCode: ExitCode = ExitCode.badInput;
}

/** The rules of a draw cannot all be kept, whatever its word. The message names those that conflict. */
export class ImpossibleRulesError extends DrawproofError {
  override readonly name: string = "ImpossibleRulesError";
  readonly exitCode = ExitCode.no;
}

export const UPGRADE: Problem = {
  code: "unknown-version",
  advice: "Find a newer drawproof.",
  hint: "Upgrade drawproof to read it.",
};

/** A file of a later release. That is no fault in it, so nothing can be told. */
export class UnknownVersionError extends InputError {
  override readonly exitCode = ExitCode.cannotTell;

  constructor(sentence: string) {
    super(sentence, UPGRADE);
  }
}

/** The answer is not to be had yet: data is missing, the draw is unfinished, or the node is unreachable. */
export class UnavailableError extends DrawproofError {
  override readonly name: string = "UnavailableError";
  readonly exitCode = ExitCode.cannotTell;
}
