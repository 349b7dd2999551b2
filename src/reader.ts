// `drawproof/reader`: who plays whom, for a game's page. It reads, and does not verify.
export { type HttpOptions, httpRpc } from "./chain/http.js";
export type { Provider } from "./chain/provider.js";
export type { Rpc } from "./chain/request.js";
export { DrawproofError, InputError, UnavailableError } from "./core/errors.js";
export type { Dated, DayState, DrawStage, VenueState } from "./draw/reader/day.js";
export type { Match, Placement, Player, VenueMatches } from "./draw/reader/matches.js";
export type { OwnerMatches } from "./draw/reader/owner.js";
export type { PlayerMatch } from "./draw/reader/player.js";
export {
  createReader,
  type OwnerScope,
  type Reader,
  type ReaderOptions,
  type Scope,
  type WatchOptions,
} from "./draw/reader/reader.js";
