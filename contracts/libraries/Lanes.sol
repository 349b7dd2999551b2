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

    /// @notice Copies `width` bytes `count` times, from the address `from` to the address `to`. After each copy the two
    /// go on by their own steps.
    function copyEach(
        uint256 to,
        uint256 toStep,
        uint256 from,
        uint256 fromStep,
        uint256 width,
        uint256 count
    ) internal pure {
        assembly ("memory-safe") {
            for {
                let end := add(to, mul(count, toStep))
            } lt(to, end) {
                to := add(to, toStep)
            } {
                mcopy(to, from, width)
                from := add(from, fromStep)
            }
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
