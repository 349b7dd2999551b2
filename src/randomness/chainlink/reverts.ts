// The coordinator's errors, and those of any contract that asks it for words.
import { explainErrors, type Sentences } from "../../chain/reverts.js";

const coordinatorErrors = [
  "error InvalidConsumer(uint256 subscription, address consumer)",
  "error InvalidSubscription()",
  "error MustBeRequestedOwner(address offeredTo)",
  "error MustBeSubOwner(address owner)",
  "error TooManyConsumers()",
  "error InsufficientBalance()",
  "error NoCorrespondingRequest()",
];

export const sentences = {
  CallbackGasOutOfRange: (gas, min, max) => `The callback gas is ${gas}. Choose ${min} to ${max}.`,
  ConfirmationsOutOfRange: (count, min, max) => `The confirmations are ${count}. Choose ${min} to ${max}.`,
  InsufficientBalance: () =>
    "The VRF subscription cannot pay for the answer. Fund it, which anyone may, and try again.",
  InvalidConsumer: (subscription, consumer) =>
    `The contract ${consumer} is not a consumer of VRF subscription ${subscription}. Have its owner add it.`,
  InvalidSubscription: () =>
    "The coordinator knows no such VRF subscription. Check its id, and that it is not cancelled.",
  MustBeRequestedOwner: (offeredTo) => `The VRF subscription is offered to ${offeredTo}. Accept it with that account.`,
  NoNextOwner: () => "A VRF subscription cannot be left without an owner. Name the operator.",
  MustBeSubOwner: (owner) =>
    `The VRF subscription belongs to ${owner}. Use that account, or a subscription of your own.`,
  NoCorrespondingRequest: () =>
    "The coordinator has no such request pending. See whether it was answered: `draw status`.",
  NotCoordinator: () => "Only the VRF coordinator delivers words. Submit the proof to the coordinator.",
  NotSubscriptionOwner: (caller, owner) =>
    `The VRF subscription belongs to ${owner}, not to ${caller}. Get your own, with your format's \`deploy --address BOOK\`.`,
  RequestIdNotFresh: () => "The coordinator gave a request id twice, as Chainlink's never does. Check its address.",
  RequestNotPending: (id) => `Request ${id} is not waiting for a word. See whether it was answered: \`draw status\`.`,
  TooManyConsumers: () => "The VRF subscription has no room for another consumer. Use a new subscription.",
  UnknownKeyHash: (hash) => `The coordinator has no key ${hash}. Use a key hash that Chainlink lists for this chain.`,
  WordAlreadyRequested: () => "This draw's word has been requested, and there is never a second. Run `draw advance`.",
} satisfies Sentences;

explainErrors([coordinatorErrors, ["error NoNextOwner()"]], sentences);
