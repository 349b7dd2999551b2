export { attachBook, type Book } from "./book/contract.js";
export { attachWithArena as attach } from "./battles/contract.js";
export type { Deployment, EventLevel, Order } from "./draw/contracts.js";
export { type Matchup, readLockedPlayers, readResult } from "./draw/lists.js";
export {
  type Account,
  type Call,
  type Created,
  firstAccount,
  type Receipt,
  send,
  type SendOptions,
} from "./chain/send.js";
export type { Draft, DraftedCall, DraftOptions, Proposal } from "./chain/submit.js";
export { type DraftingAccount, draftingFor } from "./chain/draft.js";
export { type SafeBatch, safeBatches } from "./chain/safe-batch.js";
export { withKey } from "./chain/signer.js";
export { type EthersSigner, withSigner } from "./chain/ethers-signer.js";
export type { Role } from "./chain/roles.js";
export { acceptRoles, handOver, readRoles, type Roles } from "./draw/operations/roles.js";
export { readBanks } from "./battles/files/banks.js";
export { type EmbeddedChain, startAnvil } from "./chain/anvil.js";
export { workOnBattles } from "./battles/operations/day.js";
export { type ArenaOptions, deployArena } from "./battles/operations/deploy.js";
export { relay, type Relayed } from "./battles/operations/relay.js";
export { bindSigners } from "./battles/operations/signers.js";
export { type ArenaStatus, arenaStatus } from "./battles/operations/status.js";
export { type BookOptions, deployBook } from "./book/operations/deploy.js";
export { drawOnChain, type PlainDraw, type PostedDraw } from "./book/operations/plain.js";
export { countEvents, EventWriter, registerEvent, type Registration } from "./book/operations/writer.js";
export { configure } from "./battles/operations/with-draw.js";
export { type AdvanceOptions, type LockOptions, reopenDay } from "./draw/operations/day.js";
export { advanceDay, lockDay } from "./battles/operations/with-draw.js";
export type { ApartBy } from "./draw/operations/apart.js";
export type { Refusal } from "./draw/operations/gate.js";
export type { DrawOptions } from "./draw/operations/deploy.js";
export { deploy, type DeployOptions } from "./battles/operations/with-draw.js";
export type { Diagnosis } from "./draw/operations/doctor.js";
export { diagnose } from "./battles/operations/with-draw.js";
export type { EnrollOptions } from "./draw/operations/enroll-plan.js";
export { type Enrolment, enroll, finishImport } from "./draw/operations/enroll.js";
export type { GroupsMove } from "./draw/operations/migrate/groups.js";
export { migrate, type MigrateOptions, type Migration } from "./draw/operations/migrate/migrate.js";
export type { Difference } from "./draw/operations/migrate/survey.js";
export type { Estimate } from "./draw/operations/estimate.js";
export { type DayPlan, estimateDay } from "./battles/operations/with-draw.js";
export { type Shape, shapeOfCount, shapeOfIds } from "./draw/operations/gas-model.js";
export type { Problem } from "./draw/operations/keeper/duties.js";
export type { Health } from "./draw/operations/keeper/keeper.js";
export { Keeper, type KeeperOptions } from "./battles/operations/keeper.js";
export type { KeeperEvent } from "./draw/operations/keeper/log.js";
export type { OracleChoice, Payment, VrfTerms } from "./randomness/chainlink/operations/terms.js";
export { startLocalRelay } from "./randomness/drand/commands/relay.js";
export type { SourceName } from "./randomness/source.js";
// It adds `relays` and `beacon` to a session's options, and no other declaration leads to it.
export type {} from "./randomness/drand/operations/deliver.js";
export { fundSubscription } from "./randomness/chainlink/operations/subscription.js";
export { readTerms, type RescueOptions, rescueWords } from "./draw/operations/terms.js";
export { type Sent, type SessionOptions } from "./chain/sender.js";
export { Sender } from "./chain/sender.js";
export { Session } from "./draw/operations/session.js";
export {
  type DayStatus,
  dayStatus,
  type StadiumStatus,
  stadiumStatus,
  type VenueStatus,
} from "./draw/operations/status.js";
export { type PairedRound, pairOnChain, type PairOptions, publishOnChain } from "./swiss/operations/on-chain.js";
export type { StandardInput } from "./explorer/files/builds.js";
export { type ContractSource, writeSource } from "./explorer/files/source.js";
export { type DeploymentSources, readSources, type SourcesOptions } from "./explorer/operations/sources.js";
export type { OtherContract } from "./explorer/operations/survey.js";
