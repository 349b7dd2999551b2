// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IGame} from "./IGame.sol";

/// @notice A game that the keeper settles, venue by venue, in as many transactions as that takes.
/// @dev The game must report this interface by ERC-165. What a step is, is the game's own affair: usually one match.
/// Both functions are called only for a venue whose draw is complete, which may be after its day has timed out.
interface ISettlement is IGame {
    /// @notice Takes the venue's next `count` steps, or all that are left if those are fewer. Anyone may call it.
    /// @dev It must not stop by `gasleft()`: an estimate finds the least gas that succeeds, and would buy no progress.
    /// The caller chooses a `count` that fits its gas.
    /// @return done Whether no step is left.
    function settle(uint256 day, uint8 venue, uint256 count) external returns (bool done);

    /// @notice How many steps `settle` has still to take: at most 4 for each of the venue's players, and 4 more.
    /// @dev It may be zero while the game waits for something else. Once a step has been taken it must not rise.
    function stepsLeft(uint256 day, uint8 venue) external view returns (uint256);
}
