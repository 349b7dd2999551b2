// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {LibPRNG} from "solady/src/utils/LibPRNG.sol";
import {PeerDraw} from "./PeerDraw.sol";

/// @title Solady's shuffler, over the ids 1 to `size`, which it need not store
contract LazyShufflerDraw is PeerDraw {
    using LibPRNG for LibPRNG.LazyShuffler;

    LibPRNG.LazyShuffler private _shuffler;

    constructor(
        uint256 size,
        uint256 word,
        bool logsRolls,
        bool logsMatches
    ) PeerDraw(size, word, logsRolls, logsMatches) {
        _shuffler.initialize(size);
    }

    function _take(uint256 x, uint256) internal override returns (uint256 id) {
        unchecked {
            return _shuffler.next(x) + 1;
        }
    }
}
