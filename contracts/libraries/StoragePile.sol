// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Rule} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
import {Rolls} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle on lanes in storage: the expensive way, whose every step is small at any size
library StoragePile {
    /// @dev Each slot holds as many whole lanes as fit, the last of them in its low bytes. The widest come two to a slot.
    struct Pile {
        uint256[50_000] slots;
    }

    /// @notice Puts the first `count` of `lanes` at positions `start` onwards. `start` must be the first of a slot.
    /// @dev What follows those lanes in memory fills the last slot. No position reaches it.
    function load(Pile storage pile, uint256 width, uint256 start, uint256 count, bytes memory lanes) internal {
        uint256 perSlot = 32 / width;
        unchecked {
            for (uint256 i = 0; i * perSlot < count; ++i)
                pile.slots[start / perSlot + i] = Lanes.get(lanes, perSlot * width, i);
        }
    }

    /// @notice Makes rolls `start` to `end` - 1 on a pile of `size` players. Roll t settles position size - 1 - t.
    function roll(
        Pile storage pile,
        uint256 width,
        uint256 size,
        Rule rule,
        uint256 word,
        uint256 start,
        uint256 end
    ) internal {
        uint256 x = Rolls.stateAfter(word, start);
        uint256 stopAt = size - end;
        unchecked {
            for (uint256 remaining = size - start; remaining > stopAt; --remaining) {
                x = Rolls.next(x);
                swap(pile, width, Rolls.index(rule, x, remaining), remaining - 1);
            }
        }
    }

    /// @dev XOR with their difference turns each value into the other, also within one slot or when i is j.
    function swap(Pile storage pile, uint256 width, uint256 i, uint256 j) internal {
        (uint256 slotI, uint256 shiftI) = _locate(width, i);
        (uint256 slotJ, uint256 shiftJ) = _locate(width, j);
        unchecked {
            uint256 wordI = pile.slots[slotI];
            uint256 difference = ((wordI >> shiftI) ^ (pile.slots[slotJ] >> shiftJ)) & ((1 << (8 * width)) - 1);
            pile.slots[slotI] = wordI ^ (difference << shiftI);
            pile.slots[slotJ] ^= difference << shiftJ;
        }
    }

    /// @notice The lane at `position`, in the low bytes of a word whose other bytes mean nothing.
    function get(Pile storage pile, uint256 width, uint256 position) internal view returns (uint256) {
        (uint256 slot, uint256 shift) = _locate(width, position);
        return pile.slots[slot] >> shift;
    }

    /// @notice Positions `start` to `end` - 1, as lanes.
    function read(Pile storage pile, uint256 width, uint256 start, uint256 end) internal view returns (bytes memory) {
        uint256 perSlot = 32 / width;
        uint256 first = start / perSlot;
        uint256 slots = Math.ceilDiv(end, perSlot) - first;
        unchecked {
            bytes memory lanes = new bytes(slots * perSlot * width);
            for (uint256 i = 0; i < slots; ++i) Lanes.set(lanes, perSlot * width, i, pile.slots[first + i]);
            return Bytes.splice(lanes, (start - first * perSlot) * width, (end - first * perSlot) * width);
        }
    }

    function _locate(uint256 width, uint256 position) private pure returns (uint256 slot, uint256 shift) {
        unchecked {
            uint256 perSlot = 32 / width;
            return (position / perSlot, 8 * width * (perSlot - 1 - (position % perSlot)));
        }
    }
}
