// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bits} from "./Bits.sol";

/// @title A set of handles as a bitmap, with a second bitmap of the groups that are not empty
library Members {
    struct Set {
        uint256 size;
        mapping(uint256 group => uint256) bits;
        mapping(uint256 groupOver256 => uint256) occupied;
    }

    /// @notice Adds the handles that `mask` marks in `group`. None may be in the set already.
    function add(Set storage self, uint256 group, uint256 mask) internal {
        uint256 bits = self.bits[group];
        if (bits == 0) self.occupied[group / 256] |= 1 << (group % 256);
        self.bits[group] = bits | mask;
        self.size += Bits.count(mask);
    }

    /// @notice Removes those of the handles that `mask` marks in `group` which are in the set.
    function remove(Set storage self, uint256 group, uint256 mask) internal {
        uint256 bits = self.bits[group];
        if (bits & mask == 0) return;
        if (bits & ~mask == 0) self.occupied[group / 256] &= ~(1 << (group % 256));
        self.bits[group] = bits & ~mask;
        self.size -= Bits.count(bits & mask);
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
