// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// The package is there only once this file has been copied into a project.
// solhint-disable import-path-check
import {IGame} from "drawproof/contracts/interfaces/IGame.sol";
import {IGate} from "drawproof/contracts/interfaces/IGate.sol";
import {IMatchmaker} from "drawproof/contracts/interfaces/IMatchmaker.sol";
import {IOwners} from "drawproof/contracts/interfaces/IOwners.sol";
import {IStadium} from "drawproof/contracts/interfaces/IStadium.sol";

/// @notice A user's contract, in a project that has neither OpenZeppelin's sources nor Chainlink's.
contract Game is IGame, IGate {
    IMatchmaker public immutable matchmaker;

    constructor(IMatchmaker matchmaker_) {
        matchmaker = matchmaker_;
    }

    function battlesDone(uint256 day) external view returns (bool) {
        return IStadium(matchmaker.stadium()).dayRecord(day).lockedAt != 0 && matchmaker.isComplete(day, 0);
    }

    function admits(uint8, uint256 id) external view returns (bool) {
        return IOwners(IStadium(matchmaker.stadium()).token()).ownerOf(id) != address(0);
    }
}
