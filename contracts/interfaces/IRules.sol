// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev The move of a player who committed to none. They fight with the game's default.
uint256 constant NO_MOVE = 0;
/// @dev The move of a player who committed and has not revealed. They lose by default.
uint256 constant SEALED = 1;
/// @dev Moves from here up are the game's own.
uint256 constant FIRST_CHOICE = 2;

uint256 constant HANDLE_BYTES = 3;

/// @notice A table of static game data, kept as contract code. The library Banks reads it.
struct Bank {
    address[] pages;
    uint32 rows;
    uint8 rowBytes;
}

/// @notice The inputs of one chunk of a venue's battles. Each field has one lane a seat; see the library Lanes.
/// Seats 2i and 2i + 1 fight. A last seat with no opponent has the bye.
/// @param handles The Stadium's three-byte names for the players. An id below 2^17 is its own handle.
/// @param states Each player's state before the battle. A newcomer's is zero.
struct Tape {
    bytes handles;
    bytes states;
    bytes moves;
}

/// @notice A game, as an Arena needs it. docs/arena.md says how to write one.
/// @dev Each function must depend on its arguments alone: no storage, no block, no proxy. And `play` must not
/// revert, whatever the moves are, since an Arena cannot pass over a chunk.
interface IRules {
    /// @notice The bytes of a player's state, from 1 to 32.
    function stateBytes() external view returns (uint8);

    /// @notice The bytes of a move, from 1 to 32. Reverts if the banks do not suit the game.
    function moveBytes(Bank[] calldata banks) external view returns (uint8);

    /// @notice Fights a chunk's battles.
    /// @param seed Random, and this chunk's alone.
    /// @return firstWins Bit 2i is set if seat 2i beats seat 2i + 1. The Arena itself decides byes and forfeits.
    /// @return states Each player's new state. For a SEALED move it must be no better than any defeat could leave,
    /// but for the bye, who has nobody to react to and wins all the same.
    function play(
        Bank[] calldata banks,
        uint256 seed,
        Tape calldata tape
    ) external view returns (uint256 firstWins, bytes memory states);
}
