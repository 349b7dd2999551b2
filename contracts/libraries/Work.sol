// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EventLevel, RosterShape, widthOf} from "../interfaces/Types.sol";

/// @title The price list by which a call decides how much to do
/// @notice A caller offers `work`, and gets as many steps as that buys here. A unit is about one gas under the Osaka
/// rules. Prices only size the batches: if gas is repriced, callers offer more or less, and every result stays.
/// @dev `gasleft()` is not used for this, because a wallet's estimate finds the least gas that succeeds, and would
/// buy almost no progress.
library Work {
    /// @notice Buys a step of every kind. It also keeps pages large, so that nobody can make a roster or a draw
    /// dear to read by storing it in crumbs.
    uint256 internal constant MIN = 400_000;

    /// @dev The transaction itself, and reading and writing where things stand.
    uint256 internal constant CALL = 80_000;
    uint256 internal constant PAGE_WRITE = 58_000;
    uint256 internal constant PAGE_READ = 6_000;
    uint256 internal constant CODE_BYTE = 201;

    uint256 internal constant FREEZE_GROUP = 10_500;
    uint256 internal constant PACKED_ID = 950;
    uint256 internal constant UNPACKED_ID = 2_800;
    uint256 internal constant PACK_GROUP = 1_200_000;
    uint256 internal constant REMOVE_GROUP = 12_000;
    uint256 internal constant REMOVE_GROUP_IN_VENUE = 14_000;

    uint256 internal constant EXPAND_GROUP = 3_000;
    uint256 internal constant MEMORY_REPLAY = 115;
    uint256 internal constant MEMORY_ROLL = 140;

    uint256 internal constant SEEK_GROUP = 300;
    uint256 internal constant STORAGE_LOAD = 900;
    uint256 internal constant STORAGE_ROLL = 6_400;
    uint256 internal constant STORAGE_COPY = 600;
    uint256 internal constant NEW_STORAGE_BYTE = 740;

    error WorkTooSmall(uint256 work, uint256 min);

    /// @notice What is left of `work` for the steps themselves.
    function afterCall(uint256 work) internal pure returns (uint256) {
        require(work >= MIN, WorkTooSmall(work, MIN));
        return work - CALL;
    }

    /// @notice Laying a roster out in memory, and starting a page.
    function memorySetUp(RosterShape memory roster) internal pure returns (uint256) {
        uint256 words = (uint256(roster.size) * widthOf(roster)) / 32;
        uint256 memoryExpansion = 3 * words + (words * words) / 512;
        return roster.pageCount * PAGE_READ + roster.groups * EXPAND_GROUP + memoryExpansion + PAGE_WRITE;
    }

    /// @notice Writing one player's share of the logs.
    function announcement(RosterShape memory roster, EventLevel level) internal pure returns (uint256) {
        if (level == EventLevel.Compact) return 10 * uint256(widthOf(roster));
        uint256 findingIds = roster.largeIds == 0 ? 0 : 400 + (roster.largeIds * UNPACKED_ID) / roster.size;
        return findingIds + (level == EventLevel.Trace ? 2_970 : 1_100);
    }
}
