// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Page, RosterShape, widthOf} from "../interfaces/Types.sol";
import {Bits} from "./Bits.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";

/// @title The layout of a frozen roster's pages
/// @notice A page is the roster's commitment so far (32 bytes), then for each group that has players, in ascending
/// order, its number (2 bytes) and its bits (32 bytes).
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

    /// @dev Below this many groups the table for 8 bits at a time costs more to build than it saves.
    uint256 private constant WIDE_TABLE_FROM = 12;

    /// @notice Writes the `index`th group of a page into `entries`, the part after the commitment.
    function setEntry(bytes memory entries, uint256 index, uint256 group, uint256 bits) internal pure {
        unchecked {
            Lanes.store(entries, index * ENTRY_BYTES, 2, group);
            Lanes.store(entries, index * ENTRY_BYTES + 2, 32, bits);
        }
    }

    /// @notice Fills `handles` from index `filled` on with a page's handles, after passing over `skip` of them.
    /// @return How much of `handles` is filled now.
    function list(
        Page memory page,
        uint256 skip,
        uint256[] memory handles,
        uint256 filled
    ) internal view returns (uint256) {
        bytes memory data = Pages.read(page.code);
        unchecked {
            for (uint256 offset = HEAD_BYTES; offset < data.length && filled < handles.length; offset += ENTRY_BYTES) {
                (uint256 group, uint256 bits) = _entry(data, offset);
                uint256 count = Bits.count(bits);
                if (skip >= count) {
                    skip -= count;
                    continue;
                }
                for (; skip != 0; --skip) bits &= bits - 1;
                for (; bits != 0 && filled < handles.length; bits &= bits - 1) {
                    handles[filled++] = group * 256 + Bits.lowest(bits);
                }
            }
        }
        return filled;
    }

    /// @notice A whole roster's handles as lanes, followed by 32 spare bytes. About 12 gas a player in full groups.
    /// @dev The spare bytes take what `_append` spills, and then MemoryPile's gap.
    function expand(Page[] memory pages, RosterShape memory roster) internal view returns (bytes memory lanes) {
        Expander memory expander = _expander(widthOf(roster), roster.groups < WIDE_TABLE_FROM ? 4 : 8);
        lanes = new bytes(uint256(roster.size) * widthOf(roster) + 32);

        uint256 next = Lanes.addressOf(lanes);
        for (uint256 number = 0; number < pages.length; ++number) {
            bytes memory data = Pages.read(pages[number].code);
            unchecked {
                for (uint256 offset = HEAD_BYTES; offset < data.length; offset += ENTRY_BYTES) {
                    (uint256 group, uint256 bits) = _entry(data, offset);
                    next = _append(expander, next, group, bits);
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
    function _append(
        Expander memory expander,
        uint256 next,
        uint256 group,
        uint256 bits
    ) private pure returns (uint256) {
        (uint256 table, uint256 stride, uint256 mask, uint256 step) = (
            expander.table,
            expander.stride,
            expander.mask,
            expander.step
        );
        uint256 ones = expander.ones;
        assembly ("memory-safe") {
            for {
                let firstHandle := mul(shl(8, group), ones)
            } bits {
                bits := shr(stride, bits)
            } {
                let entry := mload(add(table, shl(5, and(bits, mask))))
                mstore(next, add(entry, firstHandle))
                next := add(next, and(entry, 0xff))
                firstHandle := add(firstHandle, step)
            }
        }
        return next;
    }

    function _entry(bytes memory data, uint256 offset) private pure returns (uint256 group, uint256 bits) {
        unchecked {
            return (Lanes.load(data, offset, 2), Lanes.load(data, offset + 2, 32));
        }
    }
}
