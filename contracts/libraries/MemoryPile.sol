// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
// solhint-disable-next-line no-unused-import
import {A, C, MASK, Rolls} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle on lanes in memory: the cheap way, for calls with enough work
/// @notice A swap takes three copies; a gap saves one. The gap is the lane after the players who are left. The picked
/// player fills it, the last player fills the picked one's lane, and that leaves the gap one lane lower. So each
/// settled position p ends up in lane p + 1.
library MemoryPile {
    /// @dev Handing these over in memory keeps them near the top of the stack in the loops below.
    /// @param first The address of lane 0.
    struct Pile {
        uint256 first;
        uint256 width;
        uint256 remaining;
        uint256 x;
    }

    /// @notice Shuffles `lanes` in place, as far as it takes to settle the positions from `start` on, and returns those.
    /// @param lanes With room for one more lane after their end.
    function shuffle(
        bytes memory lanes,
        uint256 width,
        Rule rule,
        uint256 word,
        uint256 start
    ) internal pure returns (bytes memory) {
        uint256 size = lanes.length / width;
        Pile memory pile = Pile({first: Lanes.addressOf(lanes), width: width, remaining: size, x: word});
        unchecked {
            for (; (pile.remaining - start) % 4 != 0; --pile.remaining) {
                pile.x = Rolls.next(pile.x);
                // The gap holds nothing, so these two swaps do what the two copies would.
                uint256 picked = Rolls.index(rule, pile.x, pile.remaining);
                Lanes.swap(lanes, width, pile.remaining, picked);
                Lanes.swap(lanes, width, picked, pile.remaining - 1);
            }
        }
        // The rest is that same roll, four to a turn of the loop, which takes a third off its gas.
        if (rule == Rule.Uniform) _rollUniform(pile, start);
        else _rollClassic(pile, start);
        return Lanes.keep(lanes, width, start + 1, size + 1);
    }

    /// @dev The index is `(x * remaining) >> 64`.
    function _rollUniform(Pile memory pile, uint256 stopAt) private pure {
        (uint256 first, uint256 width, uint256 remaining, uint256 x) = (pile.first, pile.width, pile.remaining, pile.x);
        assembly ("memory-safe") {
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
    function _rollClassic(Pile memory pile, uint256 stopAt) private pure {
        (uint256 first, uint256 width, uint256 remaining, uint256 x) = (pile.first, pile.width, pile.remaining, pile.x);
        assembly ("memory-safe") {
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
