// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
import {A, C, MASK, Rolls} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle on lanes in memory: the cheap way, for calls with enough work
/// @notice A swap takes three copies; a gap saves one. The gap is the lane after the players who are left. The picked
/// player fills it, the last player fills the picked one's lane, and that leaves the gap one lane lower. So each
/// settled position p ends up in lane p + 1.
library MemoryPile {
    /// @notice Makes a draw's first `rolls` rolls, at most one for each player.
    /// @param lanes The roster, and room for one more lane.
    function shuffle(
        bytes memory lanes,
        uint256 width,
        uint256 size,
        Rule rule,
        uint256 word,
        uint256 rolls
    ) internal pure {
        uint256 x = word;
        uint256 remaining = size;
        uint256 stopAt = size - rolls;
        while ((remaining - stopAt) % 4 != 0) {
            x = Rolls.next(x);
            uint256 picked = Rolls.index(rule, x, remaining);
            Lanes.set(lanes, width, remaining, Lanes.get(lanes, width, picked));
            --remaining;
            Lanes.set(lanes, width, picked, Lanes.get(lanes, width, remaining));
        }
        // The rest is that same roll, four to a turn of the loop, which takes a third off its gas.
        (rule == Rule.Uniform ? _rollUniform : _rollClassic)(lanes, width, x, remaining, stopAt);
    }

    /// @dev The index is `(x * remaining) >> 64`.
    function _rollUniform(
        bytes memory lanes,
        uint256 width,
        uint256 x,
        uint256 remaining,
        uint256 stopAt
    ) private pure {
        assembly ("memory-safe") {
            let first := add(lanes, 32)
            let gap := add(first, mul(remaining, width))
            for {} gt(remaining, stopAt) {} {
                x := and(add(mul(A, x), C), MASK)
                let picked := add(first, mul(shr(64, mul(x, remaining)), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(shr(64, mul(x, remaining)), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(shr(64, mul(x, remaining)), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(shr(64, mul(x, remaining)), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)
            }
        }
    }

    /// @dev The index is `x % remaining`.
    function _rollClassic(
        bytes memory lanes,
        uint256 width,
        uint256 x,
        uint256 remaining,
        uint256 stopAt
    ) private pure {
        assembly ("memory-safe") {
            let first := add(lanes, 32)
            let gap := add(first, mul(remaining, width))
            for {} gt(remaining, stopAt) {} {
                x := and(add(mul(A, x), C), MASK)
                let picked := add(first, mul(mod(x, remaining), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(mod(x, remaining), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(mod(x, remaining), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)

                x := and(add(mul(A, x), C), MASK)
                picked := add(first, mul(mod(x, remaining), width))
                mcopy(gap, picked, width)
                gap := sub(gap, width)
                mcopy(picked, gap, width)
                remaining := sub(remaining, 1)
            }
        }
    }
}
