// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {EventLevel, RosterShape, TAG_BYTES, widthOf} from "../interfaces/Types.sol";
import {OwnerCalls} from "./OwnerCalls.sol";
import {RosterPage} from "./RosterPage.sol";

/// @title The price list by which a call decides how much to do
/// @notice A caller offers `work`, and gets as many steps as that buys here. A unit is about one gas under the Osaka
/// rules. Prices only size the batches: if gas is repriced, callers offer more or less, and every result stays.
/// @dev Steps whose cost varies much are charged what they used. None is sized by the gas that is left, because a
/// wallet's estimate finds the least gas that succeeds, and would buy almost no progress.
library Work {
    /// @notice Buys a step of any freeze or draw, within 500,000 gas. It also bounds how many pages,
    /// each of which later calls pay to read, anyone can break a roster or a draw into.
    uint256 internal constant MIN = 400_000;

    /// @dev The transaction itself, and reading and writing where things stand.
    uint256 internal constant CALL = 75_000;
    uint256 internal constant PAGE_WRITE = 58_000;
    uint256 internal constant PAGE_READ = 5_500;

    uint256 internal constant FREEZE_GROUP = 11_000;
    uint256 internal constant FREEZE_LARGE_ID = 850;
    uint256 internal constant PACK_GROUP = 930_000;
    uint256 internal constant CHECK_VENUE = 13_000;
    uint256 internal constant REMOVE_GROUP = 12_000;
    uint256 internal constant REMOVE_GROUP_IN_VENUE = 16_000;

    /// @dev On top of the price of a large id, if it is still in storage.
    uint256 internal constant UNPACKED_ID = 2_300;

    uint256 internal constant KEEP_OWNER = 2_250;
    uint256 internal constant MEMORY_ROLL = 112;
    uint256 internal constant SLOT_READ = 2_400;
    uint256 internal constant SHARE_OF_A_SMALL_PAGE = 26;

    /// @dev Where one owner has most players, which is the worst case.
    uint256 private constant MEMORY_REPAIR = 450;
    uint256 private constant NEW_SLOT = 22_600;
    uint256 private constant CODE_BYTE = 205;
    uint256 private constant EXPAND_GROUP = 4_200;
    uint256 private constant EXPAND_PLAYER = 600;
    uint256 private constant EXPAND_IN_A_FULL_GROUP = 14;
    uint256 private constant EXPAND_TABLE = 45_000;
    uint256 private constant SEEK_GROUP = 300;
    uint256 private constant CHEAPEST_OWNER = 2_500;
    uint256 private constant LOG_BYTE = 9;
    uint256 private constant LOG_ROLL = 1_868;
    uint256 private constant LOG_HALF_A_MATCH = 1_094;
    uint256 private constant LOOK_UP_LARGE_ID = 620;

    error WorkTooSmall(uint256 work, uint256 min);

    /// @notice What is left of `work` for the steps themselves.
    function afterCall(uint256 work) internal pure returns (uint256) {
        require(work >= MIN, WorkTooSmall(work, MIN));
        return work - CALL;
    }

    /// @notice The most that a replay in memory costs.
    /// @param tagPages Zero unless owners are kept apart.
    function replay(RosterShape memory roster, uint256 tagPages) internal pure returns (uint256 work) {
        unchecked {
            uint256 size = roster.size;
            uint256 words = (size * (widthOf(roster) + (tagPages == 0 ? 0 : TAG_BYTES))) / 32;
            work = (roster.pageCount + tagPages) * PAGE_READ + 15 * words + (words * words) / 256;
            work += EXPAND_TABLE + Math.min(uint256(roster.groups) * EXPAND_GROUP, size * EXPAND_PLAYER);
            work += size * (tagPages == 0 ? MEMORY_ROLL : 2 * MEMORY_ROLL + MEMORY_REPAIR);
        }
    }

    /// @notice The least that it costs to lay a roster out in memory and repeat `rolls` rolls. Less than `replay`.
    function leastToCatchUp(RosterShape memory roster, uint256 rolls) internal pure returns (uint256) {
        unchecked {
            return uint256(roster.size) * EXPAND_IN_A_FULL_GROUP + rolls * MEMORY_ROLL;
        }
    }

    /// @notice Putting one player on a page. Its copies in memory cost more the more memory the roster has taken.
    function pageEntry(RosterShape memory roster) internal pure returns (uint256) {
        unchecked {
            uint256 width = widthOf(roster);
            return width * (CODE_BYTE + (roster.size * width) / 50_000);
        }
    }

    /// @notice How many players `work` loads into storage: whole slots of handles, and one at least.
    /// @param tagPages Zero unless owners are kept apart.
    function loadable(RosterShape memory roster, uint256 tagPages, uint256 work) internal pure returns (uint256) {
        unchecked {
            uint256 perSlot = 32 / widthOf(roster);
            uint256 price = NEW_SLOT / perSlot + (tagPages == 0 ? 0 : NEW_SLOT / (32 / TAG_BYTES));
            // With a page for each tag, reading them is two fifths of the work.
            work -= Math.min(tagPages * PAGE_READ, (2 * work) / 5);
            work = Math.saturatingSub(work, Math.min(roster.groups, RosterPage.MAX_GROUPS) * SEEK_GROUP);
            return Math.max(_affordable(roster.groups, price, 2 * EXPAND_PLAYER, work) / perSlot, 1) * perSlot;
        }
    }

    /// @notice The most players whose owners `work` could copy, and one at least.
    function askable(RosterShape memory roster, uint256 work) internal pure returns (uint256) {
        (uint256 lookUp, uint256 lookUpGroup) = _lookUp(roster);
        unchecked {
            (uint256 player, uint256 group) = (KEEP_OWNER + CHEAPEST_OWNER + lookUp, lookUpGroup + 2 * EXPAND_PLAYER);
            work = Math.saturatingSub(work, PAGE_WRITE + OwnerCalls.OWNER_GAS);
            return Math.max(_affordable(roster.groups, player, group, work), 1);
        }
    }

    /// @notice How many players' logs `work` writes, if it takes `reading` to get each.
    function announceable(
        RosterShape memory roster,
        EventLevel level,
        uint256 reading,
        uint256 work
    ) internal pure returns (uint256) {
        unchecked {
            if (level == EventLevel.Compact) return work / (reading + widthOf(roster) * LOG_BYTE);
            (uint256 lookUp, uint256 lookUpGroup) = _lookUp(roster);
            uint256 price = reading + lookUp + LOG_HALF_A_MATCH + (level == EventLevel.Trace ? LOG_ROLL : 0);
            return _affordable(Math.min(roster.groups, roster.largeIds), price, lookUpGroup, work);
        }
    }

    /// @dev What an id costs to look up, and the page that it is on.
    function _lookUp(RosterShape memory roster) private pure returns (uint256 player, uint256 group) {
        if (roster.largeIds == 0) return (0, 0);
        return (LOOK_UP_LARGE_ID + (uint256(roster.unpackedIds) * UNPACKED_ID) / roster.size, PAGE_READ);
    }

    /// @dev How many players `work` buys, if `group` is paid once a call: for each player, or for each of `groups` if
    /// that is less.
    function _affordable(uint256 groups, uint256 player, uint256 group, uint256 work) private pure returns (uint256) {
        unchecked {
            return Math.max(work / (player + group), Math.saturatingSub(work, groups * group) / player);
        }
    }
}
