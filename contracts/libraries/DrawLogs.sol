// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
// solhint-disable-next-line no-unused-import
import {A, C, M, MASK} from "./Rolls.sol";

/// @title The two events that a draw emits by the thousand
/// @dev Each loop reuses one buffer past the free memory pointer, where `emit` would encode every field anew.
library DrawLogs {
    /// @notice For `count` rolls from state `x`: `emit NextRandomNumber(Rolls.next(x), x, M, A)`.
    function emitRolls(uint256 x, uint256 count) internal {
        bytes32 topic = IMatchmaker.NextRandomNumber.selector;
        assembly ("memory-safe") {
            let data := mload(0x40)
            let current := add(data, 32)
            mstore(add(data, 64), M)
            mstore(add(data, 96), A)
            for {} count {
                count := sub(count, 1)
            } {
                mstore(current, x)
                x := and(add(mul(A, x), C), MASK)
                mstore(data, x)
                log1(data, 128, topic)
            }
        }
    }

    /// @notice For each pair of `ids`, the last pair first:
    /// `emit MatchupCreated(day, venue, one, two, keccak256(abi.encode(day, venue, one, two)))`.
    /// @dev The number of lanes must be even.
    function emitMatchups(uint256 day, uint256 venue, bytes memory ids, uint256 width) internal {
        bytes32 topic = IMatchmaker.MatchupCreated.selector;
        assembly ("memory-safe") {
            let data := mload(0x40)
            mstore(data, day)
            mstore(add(data, 32), venue)
            mstore(add(data, 64), 0)
            mstore(add(data, 96), 0)
            // An id is copied to the low bytes of its field.
            let playerOne := sub(add(data, 96), width)
            let playerTwo := add(playerOne, 32)
            let battleId := add(data, 128)

            let first := add(ids, 32)
            let lane := add(first, mload(ids))
            for {} gt(lane, first) {} {
                lane := sub(lane, width)
                mcopy(playerTwo, lane, width)
                lane := sub(lane, width)
                mcopy(playerOne, lane, width)
                mstore(battleId, keccak256(data, 128))
                log1(data, 160, topic)
            }
        }
    }
}
