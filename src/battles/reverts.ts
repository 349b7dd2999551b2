import { explainErrors, type Sentences } from "../chain/reverts.js";
import { Arena__factory } from "../generated/factories/contracts/Arena__factory.js";
import { Signers__factory } from "../generated/factories/contracts/Signers__factory.js";

export const sentences = {
  AlreadyCommitted: (id) => `Player ${id} has committed to a move for this day. Reveal that one.`,
  ArgumentsChanged: () => "The Arena's creator changed its answer. Deploy it with `draw deploy` or `battle deploy`.",
  ChunkSeatsOutOfRange: (seats, max) => `A chunk would have ${seats} players. Choose an even number from 2 to ${max}.`,
  DrawUnfinished: (day, venue) =>
    `The draw of day ${day}, venue ${venue} comes before the battles. Run \`draw advance\`.`,
  HasNoCode: (address) => `There is no contract at ${address}. Check the address and the network.`,
  HasSigner: (id, signer) => `Player ${id} has the signer ${signer}. Only that account can name another.`,
  LengthsDiffer: (players, signers) => `There are ${players} players and ${signers} signers. Give one for each.`,
  MalformedBank: (bank) => `The pages of bank ${bank} do not hold its rows. Deploy the banks again.`,
  MoveOutOfRange: (id, move) => `The move ${move} of player ${id} can never be revealed. Leave it out.`,
  NoChunkLeft: (day, venue) => `Venue ${venue} has no battles left on day ${day}. See \`draw status\`.`,
  NotArenasDay: (day, current) => `The Arena is at day ${current}, not ${day}. See \`draw status\`.`,
  NotSettled: (day, venue, index) =>
    `Battle ${index} of day ${day}, venue ${venue} has not been fought. See \`draw status\`.`,
  NotSigner: (id, caller) => `${caller} does not sign for player ${id}. Use the account that does.`,
  RulesChanged: () => "The code of the rules or of a bank is not what the Arena was created with. Deploy a new Arena.",
  RulesMisbehaved: () => "The rules gave states of the wrong length. Mend them, and deploy a new Arena.",
  SignerCheckRanOutOfGas: (id) => `The call ran out of gas while asking who signs for player ${id}. Give it more gas.`,
  SignerIsZero: (id) => `The signer of player ${id} would be the zero address. Name an account.`,
  UnknownHandle: (handle) => `No player has the handle ${handle}. Build the tape again.`,
  UnknownPlayer: (id) => `Player ${id} has never been enrolled. Check the id.`,
  WidthOutOfRange: (state, move) => `The rules have states of ${state} bytes and moves of ${move}. Use 1 to 32.`,
  WindowsOutOfRange: (commit, reveal, timeout) =>
    `The windows are ${commit} s and ${reveal} s. Choose some that end before the time-out, ${timeout} s.`,
  WrongBanks: (found, expected) => `The banks hash to ${found}, not to ${expected}. Deploy them again.`,
  WrongMove: (handle) => `The tape has another move for the player with the handle ${handle}. Build it again.`,
  WrongOpenings: (batch) => `These are not the commitments of batch ${batch}. Take them from its log.`,
  WrongPlayers: (index) => `The tape has other players in match ${index} than the draw. Build it again.`,
  WrongPriorHash: () => "The venue has settled other chunks meanwhile. Run `draw advance` again.",
  WrongStage: () => "The battles are at another stage. `draw status` shows their deadlines.",
  WrongState: (handle) => `That is not the present state of the player with the handle ${handle}. Read it again.`,
  WrongTapeLength: (seats) => `The next chunk has ${seats} seats. Give a tape of that length.`,
} satisfies Sentences;

explainErrors([Arena__factory.abi, Signers__factory.abi], sentences);
