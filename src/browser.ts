// What `drawproof` gives in a browser: the verifier and the formats.
import "./randomness/drand/checks/with-curve.js";

export { type HttpOptions, httpRpc } from "./chain/http.js";
export { type Network, NETWORKS } from "./randomness/chainlink/networks.js";
export { type Provider, toRpc } from "./chain/provider.js";
export type { RetryOptions } from "./chain/retry.js";
export { ContractError } from "./chain/reverts.js";
export type { Rpc } from "./chain/rpc.js";
export { DrawproofError, ImpossibleRulesError, InputError, UnavailableError } from "./core/errors.js";
export type { Bank } from "./battles/rules/banks.js";
export {
  commitmentOf,
  type PlayerInput,
  type Reveal,
  saltFrom,
  type SignedCommit,
  typedCommit,
} from "./battles/rules/commitment.js";
export { type Armoury, armouryOf, moveOf } from "./battles/rules/gladiators/armoury.js";
export { gladiators } from "./battles/rules/gladiators/game.js";
export {
  type Fight,
  FIRST_CHOICE,
  type Game,
  NO_MOVE,
  type Rules,
  SEALED,
  type Seat,
  type Story,
} from "./battles/rules/rules.js";
export { type Group } from "./core/groups.js";
export { drawApart, type PairingApart } from "./draw/rules/apart.js";
export { draw, drawOrder, type Pairing } from "./draw/rules/draw.js";
export { groupKey } from "./files/roster/group-key.js";
export { battleId, idOfName } from "./draw/rules/ids.js";
export type { Rule } from "./draw/rules/rolls.js";
export { openMatches, type ResultEntry, withJoiners, withResults, withStatus } from "./swiss/rules/amend.js";
export { type ByeEntry, withApart, withByes, withMended, withPlannedRounds } from "./swiss/rules/arrange.js";
export { isSetByOrganiser, withPairSet, withRoundTakenBack } from "./swiss/rules/interventions.js";
export { NoLegalRoundError, type Obstacle } from "./swiss/rules/obstacle.js";
export { pairSwiss, type SwissPairing, withRound } from "./swiss/rules/pair.js";
export { type Glicko, ratingsAfter } from "./swiss/rules/ratings.js";
export { type Standing, standingsOf } from "./swiss/rules/standings.js";
export {
  CURRENT_TERMS as CURRENT_SWISS_TERMS,
  DEFAULT_TERMS as DEFAULT_SWISS_TERMS,
  type Player as SwissPlayer,
  type Result as SwissResult,
  type Terms as SwissTerms,
  type Tournament,
} from "./swiss/rules/tournament.js";
export { loadPolicyEngine } from "./queue/rules/teams/load.js";
export type { OnProgress, Progress } from "./core/progress.js";
export type { BattleReport, BattlesReport } from "./battles/checks/report.js";
export { rebuildWorld, type World, type WorldQuery } from "./battles/checks/world.js";
export type { EventReport, Notice, RoundReport } from "./book/checks/report.js";
export type { CreationReport } from "./chain/creation/check.js";
export type { CreationHint } from "./chain/creation/find.js";
export type { EventEvidence } from "./book/checks/schema.js";
export type { Evidence } from "./draw/checks/schema.js";
export type { TapeEvidence } from "./queue/checks/schema.js";
export type { Check, Verdict } from "./core/checks.js";
export { type ForeignQuery, verifyForeign } from "./draw/checks/foreign/verify.js";
export type { Caution, EvidenceSource as Source, Report, ReportNotice, Section } from "./core/report.js";
export type { TapeReport } from "./queue/checks/check.js";
export { parseReceipt } from "./queue/checks/receipt.js";
export { httpTape, type TapeSource } from "./queue/checks/source.js";
export { engineFor, type TapeQuery, verifyTape } from "./queue/checks/verify.js";
export type { Warning } from "./draw/checks/warnings.js";
export type { OracleReport, TrustedOracle } from "./randomness/checks/schema.js";
export { checkProof, type ProofVerdict } from "./randomness/chainlink/vrf/check.js";
export type { VrfProof } from "./randomness/chainlink/vrf/proof.js";
export type { AwaitOptions } from "./randomness/drand/await.js";
export type { BeaconOptions, RelayOptions } from "./randomness/drand/relays.js";
export type { Beacon } from "./randomness/drand/rules/beacon.js";
export type { DrandNetwork } from "./randomness/drand/rules/networks.js";
export { faultOfBeacon } from "./randomness/drand/rules/signature.js";
export type { CommitmentReport } from "./commitment/checks/check.js";
export { commitDraw, type CommitOptions } from "./commitment/commit.js";
export type { CommitmentEvidence } from "./commitment/schema.js";
export type { EventQuery } from "./book/checks/protocol.js";
export type { Ball, Codec, Format, Printed, Reveal as ResultReveal, Table } from "./core/format.js";
export type { Chosen, GivenFile, OneOff, Setting } from "./one-off/format.js";
export type { Entrants } from "./one-off/rules/entrants.js";
export { raffleFormat } from "./raffle/format.js";
export type { Raffle } from "./raffle/rules/input.js";
export { groupsFormat } from "./groups/format.js";
export type { GroupDraw } from "./groups/rules/model.js";
export { bracketFormat } from "./bracket/format.js";
export type { Bracket } from "./bracket/rules/input.js";
export { pairFormat } from "./draw/pair-format.js";
export type { Pairs } from "./draw/rules/pairs.js";
export type { CheckOptions } from "./core/protocol.js";
export type { AuditQuery } from "./draw/checks/game.js";
export type { DrawQuery, Verification } from "./draw/checks/protocol.js";
export type { ApartReport, GroupReport, PlayerApart } from "./draw/checks/apart-report.js";
export type { DrawReport, PlayerReport } from "./draw/checks/report.js";
export { registerFormat } from "./registry/formats.js";
export {
  type AnyEvidence,
  audit,
  checkEvidence,
  finishDraw,
  formatEvidence,
  parseEvidence,
  readEvidence,
  verify,
  verifyAgainstChain,
  verifyEvent,
} from "./registry/protocols.js";
// These add `battles`, `battle`, `commitment` and `swiss` to the reports' types, and no other declaration leads to them.
export type {} from "./battles/checks/day.js";
export type {} from "./commitment/checks/protocol.js";
export type {} from "./swiss/checks/check.js";
