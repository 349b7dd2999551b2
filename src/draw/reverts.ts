import { explainErrors } from "../chain/reverts.js";
import { formatTime } from "../core/time.js";
import { Groups__factory } from "../generated/factories/contracts/Groups__factory.js";
import { Matchmaker__factory } from "../generated/factories/contracts/Matchmaker__factory.js";
import { Stadium__factory } from "../generated/factories/contracts/Stadium__factory.js";
import "../randomness/chainlink/reverts.js";

export const AS_THE_OPERATOR = "Use the operator's account, or write its calls with --safe-batch FILE or --calldata.";

export const IMPORT_IS_OPEN =
  "The day waits for the operator to end the import of the tokens. Run `draw enroll FILE --finish-import`, `draw lock` or `draw advance` with the operator's account, or the first two with --safe-batch FILE or --calldata.";

explainErrors([Stadium__factory.abi, Matchmaker__factory.abi, Groups__factory.abi], {
  AlreadyEnrolled: (id) => `Player ${id} is in a venue already. Move the player, or leave them out.`,
  BattlesPending: (at) =>
    `The game has not reported its battles done. Settle them, or reopen after the time-out at ${formatTime(at)}.`,
  DayNotLocked: (day) => `Day ${day} has not been locked. \`draw status\` shows the current day.`,
  DrawAlreadyComplete: (day, venue) => `The draw of day ${day}, venue ${venue} is complete. Read its matches.`,
  DrawNeedsFrozenOwners: (day, venue) =>
    `The owners of day ${day}, venue ${venue} are not frozen. Run \`draw advance\`.`,
  DrawNeedsFrozenRoster: (day, venue) =>
    `The roster of day ${day}, venue ${venue} is not frozen. Run \`draw advance\`.`,
  DrawNeedsWord: (day, venue) =>
    `Day ${day}, venue ${venue} has no word yet. Run \`draw advance\`, which waits for it.`,
  DrawNotComplete: (day, venue) => `The draw of day ${day}, venue ${venue} is not complete. Run \`draw advance\`.`,
  DrawPending: (venue, at) =>
    `The draw of venue ${venue} is not complete. Run \`draw advance\`, or reopen after the time-out at ${formatTime(at)}.`,
  EntryRefused: (venue, id) =>
    `The gate refuses player ${id} in venue ${venue}. Meet the game's terms, or leave the player out.`,
  GateHasNoCode: (gate) => `There is no contract at ${gate}. Check the gate's address and the network.`,
  ImportNotFinished: () => IMPORT_IS_OPEN,
  MatchmakerNamesAnotherStadium: () =>
    "The Matchmaker names another Stadium: the account sent something else in between. Deploy again.",
  NameLengthOutOfRange: (length, max) => `A name has ${length} bytes. Use 1 to ${max}.`,
  NamesNeedNoToken: () => "This Stadium's players are tokens. Enrol them by their token ids, not by name.",
  NoOwnersToFreeze: (day, venue) =>
    `Day ${day}, venue ${venue} has no owners left to freeze. Go on with \`draw advance\`.`,
  NoPlayers: () => "The list of players is empty. Give at least one.",
  NoSuchMatch: (index, count) => `There is no match ${index}: the draw has ${count}. Count them from 0.`,
  NoSuchPositions: (start, end) => `The roster has no positions from ${start} up to ${end}. Check its size.`,
  NoSuchSettings: (version) => `There are no settings of version ${version}. Take the version from the day's record.`,
  NoSuchVenue: (venue, count) => `There is no venue ${venue}: the Stadium has ${count}. Count them from 0.`,
  NoToken: () => "This Stadium has no token, so there is nothing to evict. Have the operator remove the player.",
  NotDueYet: (at) => `Only the operator can lock before ${formatTime(at)}. Wait until then, or use its account.`,
  NotEnrolled: (id) => `Player ${id} is in no venue. Enrol the player first.`,
  NotGame: (caller) => `Only the game can queue removals, and ${caller} is not it. Evict burnt tokens instead.`,
  NotImporting: () => "No import is open: it is over, or the Stadium has no token. Leave this step out.",
  NotLocked: () => "The Stadium is not locked. `draw status` shows where it stands.",
  NotOpen: (day) => `Day ${day} is locked. Run \`draw advance\` unless it is drawn, and then \`draw reopen\`.`,
  NotOperator: (caller) => `${caller} is not the operator. ${AS_THE_OPERATOR}`,
  NotOperatorOrGame: (caller) => `${caller} is neither the operator nor the game. ${AS_THE_OPERATOR}`,
  NotTheOpenDay: (day, open) => `The Stadium is at day ${open}, not ${day}. See \`draw status\`.`,
  NotTokenOwner: (id, caller) =>
    `${caller} does not own token ${id}. After the import only its owner acts for it. To import it, use the operator's account, or --safe-batch FILE or --calldata.`,
  OpenWindowNotOver: (until) => `The Stadium stays open until ${formatTime(until)} at least. Lock it then.`,
  OpenWindowOutOfRange: (window, period) => `The open window is ${window} s. Choose 1 s to the period, ${period} s.`,
  OperatorIsNeeded: () => "A Stadium cannot be left without an operator. Hand the role to another account.",
  OwnableInvalidOwner: () => "The operator cannot be the zero address. Name an account.",
  OwnableUnauthorizedAccount: (caller) => `${caller} is not the operator. ${AS_THE_OPERATOR}`,
  OwnerCheckRanOutOfGas: (id) => `The call ran out of gas while asking who owns player ${id}. Give it more gas.`,
  OwnersHaveNoCode: (owners) => `There is no contract at ${owners}. Check the address of --apart and the network.`,
  OwnersNotAllowed: (owners) =>
    `A Stadium with a token cannot take its owners from ${owners}. Name the token, or the contract that was named at deployment.`,
  PeriodOutOfRange: (period, max) => `The period is ${period} s. Choose 1 to ${max} s.`,
  PlayerNotInDraw: (id) => `Player ${id} was not in this draw. Check the day and the venue.`,
  RosterAlreadyFrozen: (venue) => `The roster of venue ${venue} is frozen already. Go on with \`draw advance\`.`,
  RosterNotFrozen: (venue) => `The roster of venue ${venue} is not frozen yet. Run \`draw advance\`.`,
  TimeoutOutOfRange: (timeout, min, max) => `The time-out is ${timeout} s. Choose ${min} to ${max} s.`,
  TokenCheckRanOutOfGas: (id) => `The call ran out of gas while asking who owns token ${id}. Give it more gas.`,
  TokenHasNoCode: (token) => `There is no contract at ${token}. Check the token's address and the network.`,
  TokenStillExists: (id) => `Token ${id} still exists, so it cannot be evicted. Leave it to its owner.`,
  TooManyLargeIds: (limit) => `The Stadium has seen its limit of ${limit} large ids. Deploy a new one.`,
  VenueCountOutOfRange: (count, max) => `There would be ${count} venues. Choose 1 to ${max}.`,
  VenueFull: (venue, limit) => `Venue ${venue} would pass its limit of ${limit} players. Use another venue.`,
  WorkTooSmall: (work, min) => `The work offered is ${work}. Offer ${min} or more.`,
});
