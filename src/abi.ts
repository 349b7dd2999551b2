// Each file by its own path: TypeChain's index would bring in Chainlink's bytecode.
import { Arena__factory } from "./generated/factories/contracts/Arena__factory.js";
import { Creator__factory } from "./generated/factories/contracts/Creator__factory.js";
import { DrandAdapter__factory } from "./generated/factories/contracts/DrandAdapter__factory.js";
import { Groups__factory } from "./generated/factories/contracts/Groups__factory.js";
import { Matchmaker__factory } from "./generated/factories/contracts/Matchmaker__factory.js";
import { RoundBook__factory } from "./generated/factories/contracts/RoundBook__factory.js";
import { Signers__factory } from "./generated/factories/contracts/Signers__factory.js";
import { Stadium__factory } from "./generated/factories/contracts/Stadium__factory.js";
import { IArena__factory } from "./generated/factories/contracts/interfaces/IArena__factory.js";
import { ICreator__factory } from "./generated/factories/contracts/interfaces/ICreator__factory.js";
import { IGame__factory } from "./generated/factories/contracts/interfaces/IGame__factory.js";
import { IGate__factory } from "./generated/factories/contracts/interfaces/IGate__factory.js";
import { IMatchmaker__factory } from "./generated/factories/contracts/interfaces/IMatchmaker__factory.js";
import { IOwners__factory } from "./generated/factories/contracts/interfaces/IOwners__factory.js";
import { IRoundBook__factory } from "./generated/factories/contracts/interfaces/IRoundBook__factory.js";
import { IRules__factory } from "./generated/factories/contracts/interfaces/IRules__factory.js";
import { IStadium__factory } from "./generated/factories/contracts/interfaces/IStadium__factory.js";
import { IVenues__factory } from "./generated/factories/contracts/interfaces/IVenues__factory.js";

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
export {
  Creator__factory,
  DrandAdapter__factory,
  Groups__factory,
  ICreator__factory,
  IGate__factory,
  IOwners__factory,
  IRules__factory,
  IArena__factory,
  Signers__factory,
  Arena__factory,
  IGame__factory,
  IMatchmaker__factory,
  IRoundBook__factory,
  IStadium__factory,
  IVenues__factory,
  Matchmaker__factory,
  RoundBook__factory,
  Stadium__factory,
};

/** By contract name, with literal types. The build also writes each as `drawproof/abi/NAME.json`. */
export const abis: {
  readonly Stadium: typeof Stadium__factory.abi;
  readonly Matchmaker: typeof Matchmaker__factory.abi;
  readonly IStadium: typeof IStadium__factory.abi;
  readonly IMatchmaker: typeof IMatchmaker__factory.abi;
  readonly IVenues: typeof IVenues__factory.abi;
  readonly IGame: typeof IGame__factory.abi;
  readonly RoundBook: typeof RoundBook__factory.abi;
  readonly IRoundBook: typeof IRoundBook__factory.abi;
  readonly Arena: typeof Arena__factory.abi;
  readonly Signers: typeof Signers__factory.abi;
  readonly IArena: typeof IArena__factory.abi;
  readonly IRules: typeof IRules__factory.abi;
  readonly Creator: typeof Creator__factory.abi;
  readonly Groups: typeof Groups__factory.abi;
  readonly ICreator: typeof ICreator__factory.abi;
  readonly IGate: typeof IGate__factory.abi;
  readonly IOwners: typeof IOwners__factory.abi;
  readonly DrandAdapter: typeof DrandAdapter__factory.abi;
} = {
  Stadium: Stadium__factory.abi,
  Matchmaker: Matchmaker__factory.abi,
  IStadium: IStadium__factory.abi,
  IMatchmaker: IMatchmaker__factory.abi,
  IVenues: IVenues__factory.abi,
  IGame: IGame__factory.abi,
  RoundBook: RoundBook__factory.abi,
  IRoundBook: IRoundBook__factory.abi,
  Arena: Arena__factory.abi,
  Signers: Signers__factory.abi,
  IArena: IArena__factory.abi,
  IRules: IRules__factory.abi,
  Creator: Creator__factory.abi,
  Groups: Groups__factory.abi,
  ICreator: ICreator__factory.abi,
  IGate: IGate__factory.abi,
  IOwners: IOwners__factory.abi,
  DrandAdapter: DrandAdapter__factory.abi,
};
