// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Says whose each player is, for a draw that keeps the players of one owner apart. Any ERC-721 is one.
interface IOwners {
    /// @dev It is given 100,000 gas, which must be enough with cold storage. Zero, a revert, a short answer or running out
    /// of gas means that the player is on their own.
    function ownerOf(uint256 id) external view returns (address);
}
