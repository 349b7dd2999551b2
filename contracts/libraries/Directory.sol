// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Arrays} from "@openzeppelin/contracts/utils/Arrays.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Bits} from "./Bits.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";

/// @title Gives every uint256 id a handle of at most three bytes, for good
/// @notice An id below 2^17 is its own handle and costs nothing here. A larger one gets the next free handle when it
/// first enrols, so that however far apart such ids are, their handles lie together. Handle h is bit h % 256 of group h / 256.
library Directory {
    /// @param unpacked The full groups whose ids are in `ids` alone. Those of a group that has a page may not be there.
    struct Data {
        uint32 largeIdCount;
        uint16[] unpacked;
        mapping(uint256 id => uint256) handles;
        mapping(uint256 handle => uint256) ids;
        mapping(uint256 group => address) packed;
    }

    uint256 internal constant SMALL_ID_LIMIT = 2 ** 17;
    uint256 internal constant FIRST_LARGE_GROUP = SMALL_ID_LIMIT / 256;
    uint256 internal constant GROUP_LIMIT = 2 ** 16;

    /// @dev Large ids fill only part of each group, so that a group of them freezes within 500,000 gas.
    uint256 internal constant LARGE_IDS_PER_GROUP = 96;
    uint256 internal constant LARGE_ID_LIMIT = (GROUP_LIMIT - FIRST_LARGE_GROUP) * LARGE_IDS_PER_GROUP;

    error TooManyLargeIds(uint256 limit);

    /// @notice The handle of `batch[index]`, which is assigned if it has none.
    /// @dev The caller must go on through the batch in order, and revert if an id comes twice. New ids that fill a
    /// group can then go straight into code, and save a slot each.
    function register(Data storage self, uint256[] memory batch, uint256 index) internal returns (uint256 handle) {
        uint256 id = batch[index];
        if (id < SMALL_ID_LIMIT) return id;
        handle = self.handles[id];
        if (handle != 0) return handle;

        uint256 ordinal = self.largeIdCount++;
        require(ordinal < LARGE_ID_LIMIT, TooManyLargeIds(LARGE_ID_LIMIT));
        (uint256 group, uint256 bit) = (
            FIRST_LARGE_GROUP + ordinal / LARGE_IDS_PER_GROUP,
            ordinal % LARGE_IDS_PER_GROUP
        );
        if (bit == 0 && _fillAGroup(self, batch, index))
            self.packed[group] = Pages.deploy(
                abi.encodePacked(Arrays.slice(batch, index, index + LARGE_IDS_PER_GROUP))
            );

        handle = 256 * group + bit;
        self.handles[id] = handle;
        if (isPacked(self, group)) return handle;
        self.ids[handle] = id;
        if (bit == LARGE_IDS_PER_GROUP - 1) self.unpacked.push(uint16(group));
    }

    /// @notice Copies a full group of large ids into code. There must be one.
    function packGroup(Data storage self) internal {
        uint256 group = self.unpacked[self.unpacked.length - 1];
        self.packed[group] = Pages.deploy(idsIn(self, group, 2 ** LARGE_IDS_PER_GROUP - 1));
        self.unpacked.pop();
    }

    /// @notice One past the greatest group that can have a handle in use.
    function groupEnd(Data storage self) internal view returns (uint256) {
        return FIRST_LARGE_GROUP + Math.ceilDiv(self.largeIdCount, LARGE_IDS_PER_GROUP);
    }

    function unpackedGroups(Data storage self) internal view returns (uint256) {
        return self.unpacked.length;
    }

    function handleOf(Data storage self, uint256 id) internal view returns (bool known, uint256 handle) {
        if (id < SMALL_ID_LIMIT) return (true, id);
        handle = self.handles[id];
        known = handle != 0;
    }

    function isPacked(Data storage self, uint256 group) internal view returns (bool) {
        return self.packed[group] != address(0);
    }

    function idOf(Data storage self, uint256 handle) internal view returns (uint256) {
        if (handle < SMALL_ID_LIMIT) return handle;
        address page = self.packed[handle / 256];
        return page == address(0) ? self.ids[handle] : Pages.wordAt(page, handle % 256);
    }

    /// @notice The ids, 32 bytes each, of the handles that `bits` marks in `group`, lowest handle first.
    /// @dev Takes a run of neighbouring handles at a time, which a packed group gives up in one copy.
    function idsIn(Data storage self, uint256 group, uint256 bits) internal view returns (bytes memory ids) {
        ids = new bytes(32 * Bits.count(bits));
        address page = self.packed[group];
        unchecked {
            for ((uint256 filled, uint256 bit) = (0, 0); bits >> bit != 0;) {
                bit += Bits.lowest(bits >> bit);
                uint256 run = bits == type(uint256).max ? 256 : Bits.lowest(~(bits >> bit));
                if (page != address(0)) Pages.copy(page, 32 * bit, ids, 32 * filled, 32 * run);
                else
                    for (uint256 i = 0; i < run; ++i) Lanes.set(ids, 32, filled + i, idOf(self, group * 256 + bit + i));
                (filled, bit) = (filled + run, bit + run);
            }
        }
    }

    /// @dev Whether a group's worth of ids from `index` on are all large and new.
    function _fillAGroup(Data storage self, uint256[] memory batch, uint256 index) private view returns (bool) {
        uint256 end = index + LARGE_IDS_PER_GROUP;
        if (end > batch.length) return false;
        for (; index < end; ++index) if (batch[index] < SMALL_ID_LIMIT || self.handles[batch[index]] != 0) return false;
        return true;
    }
}
