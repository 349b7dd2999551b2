// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

library Bits {
    uint256 private constant ALL = type(uint256).max;

    /// @notice How many bits are set.
    /// @dev Sums neighbouring fields of 1, 2, 4 and 8 bits; the multiplication then sums the 16 fields that are left.
    function count(uint256 x) internal pure returns (uint256) {
        if (x == ALL) return 256;
        unchecked {
            x -= (x >> 1) & (ALL / 3);
            x = (x & (ALL / 5)) + ((x >> 2) & (ALL / 5));
            x = (x + (x >> 4)) & (ALL / 17);
            x = (x + (x >> 8)) & (ALL / 257);
            return (x * (ALL / 65_535)) >> 240;
        }
    }

    /// @notice The position of the lowest set bit. `x` must not be zero.
    function lowest(uint256 x) internal pure returns (uint256) {
        unchecked {
            return Math.log2(x & (0 - x));
        }
    }
}
