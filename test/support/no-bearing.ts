// What a node may get wrong while the verdict stays `verified`, each with its reason. docs/verifying.md sums it up.
// A field is named as in changes.ts. `*` stands for any text and `{a,b}` for either, and `: kind` narrows it to such changes.

const NO_BEARING = {
  "It is not read.": [
    "{,latest ,finalized ,whole }block.{baseFeePerGas,blobGasUsed,difficulty,excessBlobGas,extraData,gasUsed,logsBloom*,miner,mixHash,nonce,parent*,*Root,requestsHash,sha3Uncles,size,totalDifficulty,uncles*,withdrawals (list),gasLimit}",
    "{,latest ,finalized }block.transactions*",
    "{,latest ,finalized ,whole }block.timestamp",
    "{,whole }block.number",
    "{finalized,whole} block.hash",
    "{transaction,whole block.transactions}.{accessList*,blockHash,chainId,gas,gasPrice,max*,r,s,v,transactionIndex,type,value}",
    "transaction.{blockNumber,from,nonce}",
    "log *.{blockTimestamp,transactionIndex}",
    "log Locked.by",
    "log RandomWordsFulfilled.{payment,onlyPremium}",
    "call rosterPages.{code,start,end}",
    "call apartOf.{pageCount,checked,partner}",
    "call progressOf.progress.{width,hasLargeIds,loaded,drawn,announced,announcedIn,complete}",
    "call banks.rows",
    "call chunksFrom.chunks*.{seats,dayOffset,spent}",
    "call chunksFrom.chunks (earlier).page",
    "call dayOf.{unsettled,batches}",
    "call eventOf.looseParts",
  ],
  "An adapter ignores it.": ["call settings (drand).vrf.{subscriptionId,callbackGas,confirmations,payInNative}"],
  "It counts only if it is a whole margin too early.": ["log BeaconDelivered.time"],
  "It says the same in another way.": [
    "call * (padding)",
    "call chunksFrom (encoding): {top bit,all ones}",
    "call rosterPages (encoding): top bit",
    "log *: repeated",
    "log *.removed: {missing,null}",
    "whole block.transactions: repeated",
    "whole block.transactions.to: missing",
  ],
  "The proof is checked itself, however it travelled. A transaction that cannot be read is taken from its block.": [
    "transaction{,.hash,.to,.input,.input (end)}",
    "transaction.input[{13,14,15,16,17,18,19,20,21,22,23}]",
  ],
  "The compiler's metadata after the code never runs.": ["code of {stadium,matchmaker,arena,book,adapter} (end)"],
  "It is read only to see whether it is an adapter's.": ["code of Chainlink*"],
  "Of old code only its presence counts, which says where to look for the creation.": ["old code*"],
  "The constructor's arguments are the deployer's to choose.": ["whole block.transactions.input (end)"],
  "Known code writes the states after the state hash, which the replay has to reach. Bytes that fill no row are no row.":
    ["page of a chunk (end)", "page of a bank (end): lengthened"],
  "A log is held against the contracts' state. Its block's hash is looked at only for the proof, and before an accusation.":
    ["log *.blockHash: nudged"],
  "Only the order of these logs counts, and this change keeps it.": [
    "log {Locked,RosterFrozen,LargeIdsFrozen,OwnersFrozen,WordRequested,RandomWordsRequested,RequestSent,RandomWordsFulfilled,RoundFixed}.logIndex",
    "log {Committed,Revealed,InputsClosed,Settled,Written,RoundCommitted}.logIndex",
  ],
  "It only says in which block to look, and the log was found there or with another.": [
    "call chunksFrom.chunks (earlier).settledIn",
  ],
  "It only says how the order is kept, and so which getter is asked. Each gives the same matches.": [
    "call progressOf.progress.{size,rolled,pageCount}",
    "call drawSettings.order",
  ],
  "It is only shown, for a reader to look up.": [
    "log {Locked,RosterFrozen,LargeIdsFrozen,OwnersFrozen,Committed,Revealed,Settled,Written}.transactionHash: nudged",
    "whole block.transactions.hash: nudged",
    "call eventOf.registeredIn",
    "call drawSettings.owners: {nudged,raised}",
    "call {venueNames,namesOf}*",
  ],
  "It names the chain in the scope, and so which oracle is Chainlink's. These examples have a local one.": ["chainId"],
  "It only says whether the result is final.": ["finalized block{,.number}"],
  "It only goes into who placed a player, and when.": [
    "log PlayersEnrolled*",
    "log RosterFrozen.{arrivals,lastArrivalIn}",
    "placement's block*",
  ],
  "It only goes into a warning or a notice.": [
    "call history.outlines (earlier).*",
    "call history.outlines.record.{lockedAt,reopenedIn,timedOut}",
    "call {settings (another),settingsVersion,dayRecord}*",
    "log Configured*",
    "call signers",
    "code of signers*",
  ],
  "By its code the Stadium has no game, and the wrong address has no Arena either.": ["call game (none)*"],
  "No log has the salt that opens a commitment. The known code opened it, and each move is held against the tape.": [
    "log Committed.entries",
  ],
  "It only says whether the day has battles, which it has by an earlier first day too.": [
    "call firstDay (Arena): {nudged,zeroed}",
  ],
  "It counts only where a venue was skipped.": ["call dayOf.begunIn"],
  "It only goes into the list of the organiser's other events.": ["call {eventCountOf,eventsOf,eventOf (another)}*"],
};

function spelledOut(text) {
  const [choice, options] = /\{([^}]*)\}/.exec(text) ?? [];
  return choice ? options.split(",").flatMap((option) => spelledOut(text.replace(choice, option))) : [text];
}

function exemptionOf(text) {
  const rules = spelledOut(text).map((each) => {
    const [name, onlyKind] = each.split(": ");
    return { onlyKind, pattern: new RegExp(`^${name.replace(/[.()[\]]/g, "\\$&").replaceAll("*", ".*")}$`) };
  });
  const covers = ({ field, kind }) =>
    rules.some(({ onlyKind = kind, pattern }) => kind === onlyKind && pattern.test(field));
  return { text, covers };
}

export const ENTRIES = Object.values(NO_BEARING).flat().map(exemptionOf);

/** Each way to spell an entry out. */
export const SPELLINGS = ENTRIES.flatMap(({ text }) => spelledOut(text)).map(exemptionOf);

export function isWithoutBearing(change) {
  return ENTRIES.some(({ covers }) => covers(change));
}
