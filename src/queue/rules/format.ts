// Apart from the rules, which a check of a RoundBook's other events has no need to load.

/** The name under which a tape's anchors are registered in a RoundBook. */
export const QUEUE_FORMAT = "queue";

/** The version of the rules that a new queue gets. */
export const QUEUE_VERSION = 2;
