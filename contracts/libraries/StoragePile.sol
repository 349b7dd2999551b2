// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
import {Rolls} from "./Rolls.sol";

/// @title The Fisher–Yates shuffle in storage: the dear way, whose every step is small at any size
library StoragePile {
    /// @dev Each slot holds 16 handles of 2 bytes, or 10 of 3.
    struct Pile {
        mapping(uint256 number => uint256) slots;
    }

    /// @notice Puts `handles` at positions `start` onwards, which must not have been loaded before.
    function load(Pile storage pile, uint256 width, uint256 start, uint256[] memory handles) internal {
        unchecked {
            for (uint256 i = 0; i < handles.length; ++i) {
                (uint256 slot, uint256 shift) = _locate(width, start + i);
                pile.slots[slot] |= handles[i] << shift;
            }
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
                _swap(pile, width, Rolls.index(rule, x, remaining), remaining - 1);
            }
        }
    }

    /// @notice Positions `start` to `end` - 1, as lanes.
    function read(
        Pile storage pile,
        uint256 width,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory lanes) {
        lanes = new bytes((end - start) * width);
        unchecked {
            for (uint256 position = start; position < end; ++position) {
                (uint256 slot, uint256 shift) = _locate(width, position);
                Lanes.set(lanes, width, position - start, pile.slots[slot] >> shift);
            }
        }
    }

    /// @dev XOR with their difference turns each value into the other, also within one slot or when i is j.
    function _swap(Pile storage pile, uint256 width, uint256 i, uint256 j) private {
        (uint256 slotI, uint256 shiftI) = _locate(width, i);
        (uint256 slotJ, uint256 shiftJ) = _locate(width, j);
        unchecked {
            uint256 laneMask = (1 << (8 * width)) - 1;
            uint256 difference = ((pile.slots[slotI] >> shiftI) ^ (pile.slots[slotJ] >> shiftJ)) & laneMask;
            pile.slots[slotI] ^= difference << shiftI;
            pile.slots[slotJ] ^= difference << shiftJ;
        }
    }

    function _locate(uint256 width, uint256 position) private pure returns (uint256 slot, uint256 shift) {
        unchecked {
            return width == 2 ? (position / 16, (position % 16) * 16) : (position / 10, (position % 10) * 24);
        }
    }
}
