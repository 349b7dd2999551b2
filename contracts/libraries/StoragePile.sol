// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
// solhint-disable-next-line no-unused-import
import {A, C, MASK} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle on lanes in storage: the expensive way, whose every step is small at any size
library StoragePile {
    /// @dev Each slot holds as many whole lanes as fit, the last of them in its low bytes. Tags come three to a slot.
    struct Pile {
        uint256[33_334] slots;
    }

    /// @notice Puts `lanes` at positions `start` onwards. `start` must be the first of a slot.
    /// @dev What follows the lanes in memory fills the last slot. No position reaches it.
    function load(Pile storage pile, uint256 width, uint256 start, bytes memory lanes) internal {
        uint256 perSlot = 32 / width;
        unchecked {
            for (uint256 i = 0; i * perSlot * width < lanes.length; ++i)
                pile.slots[start / perSlot + i] = Lanes.get(lanes, perSlot * width, i);
        }
    }

    /// @notice Goes on with a shuffle that has `remaining` players left, until `least` are left or it has cost `work`.
    /// @dev The cost is measured, since a roll that meets the slot of an earlier one costs a tenth. Each is
    /// `x = Rolls.next(x); swap(pile, width, Rolls.index(rule, x, remaining), --remaining)`, with the last player's slot
    /// kept in `tail` for as long as it is the same.
    /// @param x The generator's state.
    /// @param least 1 or more, and no more than `remaining`.
    /// @return How many are left.
    function roll(
        Pile storage pile,
        uint256 width,
        Rule rule,
        uint256 x,
        uint256 remaining,
        uint256 least,
        uint256 work
    ) internal returns (uint256) {
        (bool classic, uint256 perSlot, uint256 gasAtFirst) = (rule == Rule.Classic, 32 / width, gasleft());
        while (remaining > least && gasAtFirst - gasleft() < work) {
            assembly ("memory-safe") {
                let bits := shl(3, width)
                let tailSlot := div(sub(remaining, 1), perSlot)
                let tail := sload(add(pile.slot, tailSlot))
                for {} 1 {} {
                    x := and(add(mul(A, x), C), MASK)
                    let picked := shr(64, mul(x, remaining))
                    if classic {
                        picked := mod(x, remaining)
                    }
                    remaining := sub(remaining, 1)
                    let shift := mul(bits, sub(sub(perSlot, 1), mod(picked, perSlot)))
                    let tailShift := mul(bits, sub(sub(perSlot, 1), mod(remaining, perSlot)))
                    picked := div(picked, perSlot)

                    let word := tail
                    if lt(picked, tailSlot) {
                        word := sload(add(pile.slot, picked))
                    }
                    let difference := and(xor(shr(shift, word), shr(tailShift, tail)), sub(shl(bits, 1), 1))
                    word := xor(word, shl(shift, difference))
                    switch lt(picked, tailSlot)
                    case 0 {
                        tail := word
                    }
                    default {
                        sstore(add(pile.slot, picked), word)
                    }
                    tail := xor(tail, shl(tailShift, difference))
                    if iszero(
                        and(and(gt(remaining, least), gt(mod(remaining, perSlot), 0)), lt(sub(gasAtFirst, gas()), work))
                    ) {
                        break
                    }
                }
                sstore(add(pile.slot, tailSlot), tail)
            }
        }
        return remaining;
    }

    /// @dev XOR with their difference turns each value into the other, also within one slot or when i is j.
    function swap(Pile storage pile, uint256 width, uint256 i, uint256 j) internal {
        uint256 difference = get(pile, width, i) ^ get(pile, width, j);
        pile.slots[i / (32 / width)] ^= difference << _shiftOf(width, i);
        pile.slots[j / (32 / width)] ^= difference << _shiftOf(width, j);
    }

    function get(Pile storage pile, uint256 width, uint256 position) internal view returns (uint256) {
        unchecked {
            return (pile.slots[position / (32 / width)] >> _shiftOf(width, position)) & ((1 << (8 * width)) - 1);
        }
    }

    /// @notice Positions `start` to `end` - 1, as lanes.
    function read(Pile storage pile, uint256 width, uint256 start, uint256 end) internal view returns (bytes memory) {
        unchecked {
            uint256 perSlot = 32 / width;
            uint256 first = start / perSlot;
            uint256 slots = (end + perSlot - 1) / perSlot - first;
            bytes memory lanes = new bytes(slots * perSlot * width);
            for (uint256 i = 0; i < slots; ++i) Lanes.set(lanes, perSlot * width, i, pile.slots[first + i]);
            return Lanes.keep(lanes, width, start - first * perSlot, end - first * perSlot);
        }
    }

    function _shiftOf(uint256 width, uint256 position) private pure returns (uint256) {
        unchecked {
            return 8 * width * (32 / width - 1 - (position % (32 / width)));
        }
    }
}
