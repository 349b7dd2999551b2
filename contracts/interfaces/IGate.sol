// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Lets a game refuse entry to a venue: for want of a stake or a level, or for a ban.
/// @dev A Stadium's game is its gate if, when the Stadium is created, it supports this interface by ERC-165.
interface IGate {
    /// @notice Asked whenever a player is enrolled in `venue` or moved to it, by whomever, and at no other time.
    /// @dev By then all of the call's players stand in `venue`, so a gate can cap its size. A revert refuses too, and
    /// reaches the caller with its reason.
    function admits(uint8 venue, uint256 id) external view returns (bool);
}
