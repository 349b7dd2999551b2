import type { RequestTerms } from "./schema.js";

/** The terms that `Arena._termsOf` may take from `later` settings in place of the `locked` ones, each with its cause. */
export function exitsFrom(locked: RequestTerms, later: RequestTerms): { terms: RequestTerms; cause: string }[] {
  const { subscriptionId, payInNative } = later;
  return [
    {
      terms: { ...locked, subscriptionId, payInNative },
      cause: "the day's subscription has been cancelled or does not have it as a consumer, which is up to its owner",
    },
    {
      terms: later,
      cause: "Chainlink has retired the day's key, or no longer allows its confirmations or callback gas",
    },
  ];
}
