// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice What a Stadium asks of the game contract that it names.
interface IGame {
    /// @notice Whether the day's battles are over, so that the Stadium may reopen.
    /// @dev A revert counts as "no". Once the day has timed out the game is no longer asked.
    function battlesDone(uint256 day) external view returns (bool);
}
