// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bits} from "./Bits.sol";
import {Blocks} from "./Blocks.sol";

/// @title A set of handles as a bitmap, with a second bitmap of the groups that are not empty
library Members {
    /// @param arrivals How many times players have come in, a batch counting once.
    /// @param lastArrivalIn The block of the last of them. It shares a slot with `size`, and so costs next to nothing.
    struct Set {
        uint160 size;
        uint48 arrivals;
        uint48 lastArrivalIn;
        mapping(uint256 group => uint256) bits;
        mapping(uint256 groupOver256 => uint256) occupied;
    }

    /// @notice Adds the handles that `mask` marks in `group`. None may be in the set already.
    function add(Set storage self, uint256 group, uint256 mask) internal {
        uint256 bits = self.bits[group];
        if (bits == 0) self.occupied[group / 256] |= 1 << (group % 256);
        self.bits[group] = bits | mask;
        self.size += uint160(Bits.count(mask));
    }

    /// @notice Removes those of the handles that `mask` marks in `group` which are in the set.
    function remove(Set storage self, uint256 group, uint256 mask) internal {
        uint256 bits = self.bits[group];
        if (bits & mask == 0) return;
        if (bits & ~mask == 0) self.occupied[group / 256] &= ~(1 << (group % 256));
        self.bits[group] = bits & ~mask;
        self.size -= uint160(Bits.count(bits & mask));
    }

    /// @notice Counts an arrival. With these two values in its log, each arrival leads to the one before.
    function countArrival(Set storage self) internal returns (uint256 arrival, uint256 previousIn) {
        (arrival, previousIn) = (++self.arrivals, self.lastArrivalIn);
        self.lastArrivalIn = Blocks.number();
    }

    /// @notice The first group from `group` on that is not empty, or `end` if there is none before it.
    /// @dev One read passes over 256 empty groups.
    function nextGroup(Set storage self, uint256 group, uint256 end) internal view returns (uint256) {
        unchecked {
            for (; group < end; group = (group / 256 + 1) * 256) {
                uint256 ahead = self.occupied[group / 256] >> (group % 256);
                if (ahead != 0) return ahead & 1 == 1 ? group : group + Bits.lowest(ahead);
            }
        }
        return end;
    }
}
