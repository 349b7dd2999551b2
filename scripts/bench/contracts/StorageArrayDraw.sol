// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {PeerDraw} from "./PeerDraw.sol";

/// @title The obvious way: ids in a storage array, swapped in place
contract StorageArrayDraw is PeerDraw {
    uint256[] public players;

    constructor(
        uint256 size,
        uint256 word,
        bool logsRolls,
        bool logsMatches
    ) PeerDraw(size, word, logsRolls, logsMatches) {}

    function enroll(uint256 count) external {
        for (uint256 i = 0; i < count; ++i) players.push(players.length + 1);
    }

    function _take(uint256 x, uint256 left) internal override returns (uint256 id) {
        unchecked {
            uint256 j = (x * left) >> 64;
            id = players[j];
            players[j] = players[left - 1];
            players[left - 1] = id;
        }
    }
}
