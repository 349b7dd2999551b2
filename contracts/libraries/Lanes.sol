// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Numbers packed side by side in `bytes`, big-endian, `width` bytes each
/// @dev Nothing here checks an index: every caller takes it from the length. The functions that compute have
/// plain twins in test/contracts/libraries/Plain.sol, and fuzz tests that the two agree.
library Lanes {
    function get(bytes memory lanes, uint256 width, uint256 index) internal pure returns (uint256) {
        unchecked {
            return load(lanes, index * width, width);
        }
    }

    function set(bytes memory lanes, uint256 width, uint256 index, uint256 value) internal pure {
        unchecked {
            store(lanes, index * width, width, value);
        }
    }

    /// @notice The number in the `width` bytes at `offset`.
    /// @dev Up to 31 bytes past the end of `data` are read, and shifted out.
    function load(bytes memory data, uint256 offset, uint256 width) internal pure returns (uint256 value) {
        assembly ("memory-safe") {
            value := shr(sub(256, shl(3, width)), mload(add(add(data, 32), offset)))
        }
    }

    /// @notice Writes the low `width` bytes of `value` at `offset`.
    function store(bytes memory data, uint256 offset, uint256 width, uint256 value) internal pure {
        assembly ("memory-safe") {
            mstore(0, value)
            mcopy(add(add(data, 32), offset), sub(32, width), width)
        }
    }

    function swap(bytes memory lanes, uint256 width, uint256 i, uint256 j) internal pure {
        assembly ("memory-safe") {
            let laneI := add(add(lanes, 32), mul(i, width))
            let laneJ := add(add(lanes, 32), mul(j, width))
            mcopy(0, laneI, width)
            mcopy(laneI, laneJ, width)
            mcopy(laneJ, 0, width)
        }
    }

    /// @notice Room for `count` lanes, with `spare` bytes after their end that belong to nothing else.
    function allocate(uint256 width, uint256 count, uint256 spare) internal pure returns (bytes memory) {
        unchecked {
            return keep(new bytes(count * width + spare), width, 0, count);
        }
    }

    /// @notice Moves lanes `start` to `end` - 1 to the front, and makes them the whole. They may reach into spare bytes.
    function keep(bytes memory lanes, uint256 width, uint256 start, uint256 end) internal pure returns (bytes memory) {
        assembly ("memory-safe") {
            let length := mul(sub(end, start), width)
            if start {
                mcopy(add(lanes, 32), add(add(lanes, 32), mul(start, width)), length)
            }
            mstore(lanes, length)
        }
        return lanes;
    }

    /// @notice Ends the call as `return lanes` from an external function would, without a second copy in memory.
    /// @param lanes With 32 spare bytes.
    function answerWith(bytes memory lanes) internal pure {
        // It writes over the word before `lanes`, but nothing runs after it.
        assembly ("memory-safe") {
            mstore(sub(lanes, 32), 32)
            mstore(add(add(lanes, 32), mload(lanes)), 0)
            return(sub(lanes, 32), add(64, and(add(mload(lanes), 31), not(31))))
        }
    }

    /// @notice Makes a static call that returns `bytes` of just the length of `lanes`, and puts them there.
    function fillByCall(bytes memory lanes, address target, bytes memory data) internal view {
        assembly ("memory-safe") {
            if iszero(staticcall(gas(), target, add(data, 32), mload(data), 0, 0)) {
                returndatacopy(mload(0x40), 0, returndatasize())
                revert(mload(0x40), returndatasize())
            }
            returndatacopy(add(lanes, 32), 64, mload(lanes))
        }
    }

    /// @notice Where in memory lane 0 is.
    function addressOf(bytes memory lanes) internal pure returns (uint256 first) {
        assembly ("memory-safe") {
            first := add(lanes, 32)
        }
    }

    /// @notice The first index that holds `value`, which must fit in a lane.
    /// @dev About 4 gas a lane of 2 bytes.
    function indexOf(bytes memory lanes, uint256 width, uint256 value) internal pure returns (bool, uint256) {
        uint256 count = lanes.length / width;
        for (uint256 index = _skipWordsWithout(lanes, width, value); index < count; ++index) {
            if (get(lanes, width, index) == value) return (true, index);
        }
        return (false, 0);
    }

    /// @notice A word whose first `count` lanes each hold 1.
    function ones(uint256 width, uint256 count) internal pure returns (uint256 word) {
        unchecked {
            for (uint256 lane = 1; lane <= count; ++lane) word |= 1 << (256 - 8 * width * lane);
        }
    }

    /// @dev The start of the first four words in which a lane holds `value`. XOR turns such lanes to zero, and
    /// `(x - lows) & ~x` sets a lane's top bit only if that lane or a later one is zero. What lies past the end can
    /// stop the search only in the last four words, where the caller's own search finds nothing.
    function _skipWordsWithout(bytes memory lanes, uint256 width, uint256 value) private pure returns (uint256 index) {
        uint256 lanesPerWord = 32 / width;
        uint256 lows = ones(width, lanesPerWord);
        assembly ("memory-safe") {
            let highs := shl(sub(shl(3, width), 1), lows)
            let wanted := mul(value, lows)
            let stride := mul(lanesPerWord, width)
            let end := add(add(lanes, 32), mload(lanes))
            let next := add(lanes, 32)
            for {} lt(next, end) {} {
                let x := xor(mload(next), wanted)
                let zeros := and(sub(x, lows), not(x))
                next := add(next, stride)
                x := xor(mload(next), wanted)
                zeros := or(zeros, and(sub(x, lows), not(x)))
                next := add(next, stride)
                x := xor(mload(next), wanted)
                zeros := or(zeros, and(sub(x, lows), not(x)))
                next := add(next, stride)
                x := xor(mload(next), wanted)
                zeros := or(zeros, and(sub(x, lows), not(x)))
                next := add(next, stride)
                if and(zeros, highs) {
                    next := sub(next, mul(stride, 4))
                    break
                }
            }
            index := div(sub(next, add(lanes, 32)), width)
        }
    }
}
