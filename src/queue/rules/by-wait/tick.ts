// A tick under version 2 of the rules, which serves by time waited. docs/queue.md states them.
export { holdOn, seat } from "../parties-first/tick.js";
