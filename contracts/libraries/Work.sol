// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {EventLevel, RosterShape, widthOf} from "../interfaces/Types.sol";
import {RosterPage} from "./RosterPage.sol";

/// @title The price list by which a call decides how much to do
/// @notice A caller offers `work`, and gets as many steps as that buys here. A unit is about one gas under the Osaka
/// rules. Prices only size the batches: if gas is repriced, callers offer more or less, and every result stays.
/// @dev `gasleft()` is not used for this, because a wallet's estimate finds the least gas that succeeds, and would
/// buy almost no progress.
library Work {
    /// @notice Buys a step of any freeze or draw, within 500,000 gas. It also bounds how many pages,
    /// each of which later calls pay to read, anyone can break a roster or a draw into.
    uint256 internal constant MIN = 400_000;

    /// @dev The transaction itself, and reading and writing where things stand.
    uint256 internal constant CALL = 80_000;
    uint256 internal constant PAGE_WRITE = 58_000;
    uint256 internal constant PAGE_READ = 5_500;

    uint256 internal constant FREEZE_GROUP = 11_000;
    uint256 internal constant FREEZE_LARGE_ID = 850;
    uint256 internal constant PACK_GROUP = 930_000;
    uint256 internal constant CHECK_VENUE = 9_000;
    uint256 internal constant REMOVE_GROUP = 12_000;
    uint256 internal constant REMOVE_GROUP_IN_VENUE = 16_000;

    /// @dev On top of the price of a large id, if it is still in storage.
    uint256 internal constant UNPACKED_ID = 2_300;

    uint256 internal constant MEMORY_ROLL = 110;
    uint256 internal constant STORAGE_ROLL = 6_200;
    uint256 internal constant STORAGE_COPY = 500;

    uint256 private constant CODE_BYTE = 205;
    uint256 private constant EXPAND_GROUP = 3_700;
    uint256 private constant EXPAND_TABLE = 45_000;
    uint256 private constant SEEK_GROUP = 300;
    uint256 private constant STORAGE_LOAD = 700;
    uint256 private constant NEW_STORAGE_BYTE = 740;
    uint256 private constant SHARE_OF_A_SMALL_PAGE = 26;
    uint256 private constant LOG_BYTE = 9;
    uint256 private constant LOG_ROLL = 1_868;
    uint256 private constant LOG_HALF_A_MATCH = 1_098;
    uint256 private constant LOOK_UP_LARGE_ID = 620;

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
        return
            roster.pageCount * PAGE_READ + EXPAND_TABLE + roster.groups * EXPAND_GROUP + memoryExpansion + PAGE_WRITE;
    }

    /// @notice Putting one player on a page. Its copies in memory cost more the more memory the roster has taken.
    function pageEntry(RosterShape memory roster) internal pure returns (uint256) {
        uint256 width = widthOf(roster);
        return width * (CODE_BYTE + (roster.size * width) / 75_000);
    }

    /// @notice How many players `work` loads into storage, after finding the first of them on its page.
    function loadable(RosterShape memory roster, uint256 work) internal pure returns (uint256) {
        uint256 seeking = Math.min(roster.groups, RosterPage.MAX_GROUPS) * SEEK_GROUP;
        // Rounded up: thinly spread players each bring a group to read, and a share of a page.
        uint256 reading = Math.ceilDiv(roster.groups * SEEK_GROUP + roster.pageCount * PAGE_READ, roster.size);
        return (work - seeking) / (STORAGE_LOAD + reading + widthOf(roster) * NEW_STORAGE_BYTE);
    }

    /// @notice How many players' logs `work` writes.
    function announceable(RosterShape memory roster, EventLevel level, uint256 work) internal pure returns (uint256) {
        if (level == EventLevel.Compact) return work / (widthOf(roster) * LOG_BYTE + SHARE_OF_A_SMALL_PAGE);
        uint256 price = LOG_HALF_A_MATCH + (level == EventLevel.Trace ? LOG_ROLL : 0);
        if (roster.largeIds == 0) return work / price;

        price += LOOK_UP_LARGE_ID + (roster.unpackedIds * UNPACKED_ID) / roster.size;
        // A page of ids is paid for once a call: for each player, or for each group if that is less.
        uint256 allPages = Math.min(roster.groups, roster.largeIds) * PAGE_READ;
        return Math.max(work / (price + PAGE_READ), Math.saturatingSub(work, allPages) / price);
    }
}
