export * from "./generated/abis.js";

// Each file by its own path: TypeChain's index would bring in Chainlink's bytecode.
export { Arena__factory } from "./generated/factories/contracts/Arena__factory.js";
export { Creator__factory } from "./generated/factories/contracts/Creator__factory.js";
export { DrandAdapter__factory } from "./generated/factories/contracts/DrandAdapter__factory.js";
export { Groups__factory } from "./generated/factories/contracts/Groups__factory.js";
export { Matchmaker__factory } from "./generated/factories/contracts/Matchmaker__factory.js";
export { RoundBook__factory } from "./generated/factories/contracts/RoundBook__factory.js";
export { Signers__factory } from "./generated/factories/contracts/Signers__factory.js";
export { Stadium__factory } from "./generated/factories/contracts/Stadium__factory.js";
export { IArena__factory } from "./generated/factories/contracts/interfaces/IArena__factory.js";
export { ICreator__factory } from "./generated/factories/contracts/interfaces/ICreator__factory.js";
export { IGame__factory } from "./generated/factories/contracts/interfaces/IGame__factory.js";
export { IGate__factory } from "./generated/factories/contracts/interfaces/IGate__factory.js";
export { IMatchmaker__factory } from "./generated/factories/contracts/interfaces/IMatchmaker__factory.js";
export { IOwners__factory } from "./generated/factories/contracts/interfaces/IOwners__factory.js";
export { IRoundBook__factory } from "./generated/factories/contracts/interfaces/IRoundBook__factory.js";
export { IRules__factory } from "./generated/factories/contracts/interfaces/IRules__factory.js";
export { ISettlement__factory } from "./generated/factories/contracts/interfaces/ISettlement__factory.js";
export { IStadium__factory } from "./generated/factories/contracts/interfaces/IStadium__factory.js";
export { IVenues__factory } from "./generated/factories/contracts/interfaces/IVenues__factory.js";

export type { Arena } from "./generated/contracts/Arena.js";
export type { Creator } from "./generated/contracts/Creator.js";
export type { DrandAdapter } from "./generated/contracts/DrandAdapter.js";
export type { Groups } from "./generated/contracts/Groups.js";
export type { ICreator } from "./generated/contracts/interfaces/ICreator.js";
export type { IGate } from "./generated/contracts/interfaces/IGate.js";
export type { IOwners } from "./generated/contracts/interfaces/IOwners.js";
export type { Signers } from "./generated/contracts/Signers.js";
export type { IArena } from "./generated/contracts/interfaces/IArena.js";
export type { IRules } from "./generated/contracts/interfaces/IRules.js";
export type { IGame } from "./generated/contracts/interfaces/IGame.js";
export type { IMatchmaker } from "./generated/contracts/interfaces/IMatchmaker.js";
export type { IRoundBook } from "./generated/contracts/interfaces/IRoundBook.js";
export type { ISettlement } from "./generated/contracts/interfaces/ISettlement.js";
export type { IStadium } from "./generated/contracts/interfaces/IStadium.js";
export type { IVenues } from "./generated/contracts/interfaces/IVenues.js";
export type {
  Matchmaker,
  VrfSettingsStruct,
  VrfSettingsStructOutput,
  WordStructOutput,
} from "./generated/contracts/Matchmaker.js";
export type { RoundBook } from "./generated/contracts/RoundBook.js";
export type { PageStructOutput, RosterShapeStructOutput, Stadium } from "./generated/contracts/Stadium.js";
