// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bits} from "./Bits.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";

/// @title The layout of a frozen roster's pages
/// @notice A page is the roster's commitment so far (32 bytes), then its entries: for each group that has players, in
/// ascending order, its number (2 bytes) and its bits (32 bytes).
library RosterPage {
    /// @dev What `_append` needs to turn bits into lanes.
    /// @param table The address of a word for each pattern of `stride` bits: the offsets of its set bits as lanes,
    /// and in the last byte the length of those lanes. That fits, since `stride` lanes take 24 bytes at most.
    /// @param mask The lowest `stride` bits.
    /// @param ones A word with 1 in each of `stride` lanes.
    /// @param step The same with `stride` in each.
    struct Expander {
        uint256 table;
        uint256 stride;
        uint256 mask;
        uint256 ones;
        uint256 step;
    }

    uint256 internal constant HEAD_BYTES = 32;
    uint256 internal constant ENTRY_BYTES = 34;
    uint256 internal constant MAX_GROUPS = (Pages.MAX_BYTES - HEAD_BYTES) / ENTRY_BYTES;

    /// @dev For fewer groups or players the table for 8 bits at a time costs more to build than it saves.
    uint256 private constant WIDE_FROM_GROUPS = 12;
    uint256 private constant WIDE_FROM_PLAYERS = 400;

    /// @dev A group with no more players than this is cheaper to take one bit at a time.
    uint256 private constant FEW = 12;

    /// @notice Writes the `index`th group of a page into `entries`.
    function setEntry(bytes memory entries, uint256 index, uint256 group, uint256 bits) internal pure {
        unchecked {
            Lanes.store(entries, index * ENTRY_BYTES, 2, group);
            Lanes.store(entries, index * ENTRY_BYTES + 2, 32, bits);
        }
    }

    /// @notice As lanes, the `count` handles of `entries` that come after the first `skip`. There must be so many.
    /// @dev About 10 gas a player in full groups. Spare bytes after the lanes take what the last group spills.
    function expand(
        bytes memory entries,
        uint256 skip,
        uint256 count,
        uint256 width
    ) internal pure returns (bytes memory lanes) {
        Expander memory expander;
        uint256 stride = entries.length < WIDE_FROM_GROUPS * ENTRY_BYTES || count < WIDE_FROM_PLAYERS ? 4 : 8;
        lanes = Lanes.allocate(width, count, 256 * width + 32);
        unchecked {
            for ((uint256 offset, uint256 filled) = (0, 0); filled < count; offset += ENTRY_BYTES) {
                (uint256 first, uint256 bits) = (
                    256 * Lanes.load(entries, offset, 2),
                    Lanes.load(entries, offset + 2, 32)
                );
                uint256 players = Bits.count(bits);
                if (skip >= players) {
                    skip -= players;
                    continue;
                }
                for (players -= skip; skip != 0; --skip) bits &= bits - 1;

                if (players > FEW) {
                    if (expander.table == 0) expander = _expander(width, stride);
                    _append(expander, Lanes.addressOf(lanes) + filled * width, first, bits);
                    filled += players;
                } else {
                    for (; bits != 0; bits &= bits - 1) Lanes.set(lanes, width, filled++, first + Bits.lowest(bits));
                }
            }
        }
    }

    function _expander(uint256 width, uint256 stride) private pure returns (Expander memory) {
        bytes memory table = new bytes(32 << stride);
        uint256 ones = Lanes.ones(width, stride);
        unchecked {
            // A pattern's entry is that of the pattern without its top bit, and one more lane.
            for (uint256 offset = 0; offset < stride; ++offset) {
                uint256 topBit = 1 << offset;
                for (uint256 lowerBits = 0; lowerBits < topBit; ++lowerBits) {
                    uint256 entry = Lanes.get(table, 32, lowerBits) + width;
                    // The new length is also where the new lane ends.
                    Lanes.set(table, 32, topBit + lowerBits, entry | (offset << (256 - 8 * (entry & 0xff))));
                }
            }
            return
                Expander({
                    table: Lanes.addressOf(table),
                    stride: stride,
                    mask: (1 << stride) - 1,
                    ones: ones,
                    step: stride * ones
                });
        }
    }

    /// @dev Writes a group's handles at the address `next`, `stride` bits at a time: a table entry, plus in every lane
    /// the handle that the first of those bits stands for. Each write spills past its lanes, and the next write or the
    /// spare bytes take that.
    function _append(Expander memory expander, uint256 next, uint256 first, uint256 bits) private pure {
        (uint256 table, uint256 stride, uint256 mask, uint256 step) = (
            expander.table,
            expander.stride,
            expander.mask,
            expander.step
        );
        uint256 ones = expander.ones;
        assembly ("memory-safe") {
            let firstHandle := mul(first, ones)
            // In a full group every entry is the same.
            if iszero(not(bits)) {
                let entry := mload(add(table, shl(5, mask)))
                let length := and(entry, 0xff)
                entry := add(entry, firstHandle)
                for {
                    let end := add(next, mul(div(256, stride), length))
                } lt(next, end) {} {
                    mstore(next, entry)
                    next := add(next, length)
                    entry := add(entry, step)
                    mstore(next, entry)
                    next := add(next, length)
                    entry := add(entry, step)
                }
                bits := 0
            }
            for {} bits {
                bits := shr(stride, bits)
            } {
                let entry := mload(add(table, shl(5, and(bits, mask))))
                mstore(next, add(entry, firstHandle))
                next := add(next, and(entry, 0xff))
                firstHandle := add(firstHandle, step)
            }
        }
    }
}
