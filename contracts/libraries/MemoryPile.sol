// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";
import {A, C, MASK} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle on lanes in memory: the cheap way, for calls with enough work
/// @notice Each roll picks one of the players who are left, and the last of them fills the gap:
///
///     x = Rolls.next(x);
///     j = Rolls.index(rule, x, remaining);
///     drawn.push(lanes[j]);
///     lanes[j] = lanes[--remaining];
///
/// @dev These loops are most of what a draw costs besides its logs and its storage, so each rule has its own.
library MemoryPile {
    struct Pile {
        bytes lanes;
        uint256 width;
        uint256 remaining;
        uint256 x;
        Rule rule;
    }

    /// @notice Makes `count` rolls and keeps nothing of who was drawn: it catches up with what earlier calls stored.
    function replay(Pile memory pile, uint256 count) internal pure {
        (bytes memory lanes, uint256 width, uint256 remaining, uint256 x) = (
            pile.lanes,
            pile.width,
            pile.remaining,
            pile.x
        );
        uint256 stopAt = remaining - count;
        if (pile.rule == Rule.Uniform) {
            assembly ("memory-safe") {
                for {
                    let first := add(lanes, 32)
                } gt(remaining, stopAt) {} {
                    x := and(add(mul(A, x), C), MASK)
                    let picked := add(first, mul(shr(64, mul(x, remaining)), width))
                    remaining := sub(remaining, 1)
                    mcopy(picked, add(first, mul(remaining, width)), width)
                }
            }
        } else {
            assembly ("memory-safe") {
                for {
                    let first := add(lanes, 32)
                } gt(remaining, stopAt) {} {
                    x := and(add(mul(A, x), C), MASK)
                    let picked := add(first, mul(mod(x, remaining), width))
                    remaining := sub(remaining, 1)
                    mcopy(picked, add(first, mul(remaining, width)), width)
                }
            }
        }
        (pile.remaining, pile.x) = (remaining, x);
    }

    /// @notice Makes `count` rolls, and returns the players in the order drawn.
    function draw(Pile memory pile, uint256 count) internal pure returns (bytes memory drawn) {
        (bytes memory lanes, uint256 width, uint256 remaining, uint256 x) = (
            pile.lanes,
            pile.width,
            pile.remaining,
            pile.x
        );
        uint256 stopAt = remaining - count;
        drawn = new bytes(count * width);
        if (pile.rule == Rule.Uniform) {
            assembly ("memory-safe") {
                let first := add(lanes, 32)
                for {
                    let out := add(drawn, 32)
                } gt(remaining, stopAt) {
                    out := add(out, width)
                } {
                    x := and(add(mul(A, x), C), MASK)
                    let picked := add(first, mul(shr(64, mul(x, remaining)), width))
                    remaining := sub(remaining, 1)
                    mcopy(out, picked, width)
                    mcopy(picked, add(first, mul(remaining, width)), width)
                }
            }
        } else {
            assembly ("memory-safe") {
                let first := add(lanes, 32)
                for {
                    let out := add(drawn, 32)
                } gt(remaining, stopAt) {
                    out := add(out, width)
                } {
                    x := and(add(mul(A, x), C), MASK)
                    let picked := add(first, mul(mod(x, remaining), width))
                    remaining := sub(remaining, 1)
                    mcopy(out, picked, width)
                    mcopy(picked, add(first, mul(remaining, width)), width)
                }
            }
        }
        (pile.remaining, pile.x) = (remaining, x);
    }
}
