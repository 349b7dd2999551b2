// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {Page, RosterShape, widthOf} from "../interfaces/Types.sol";
import {Bits} from "./Bits.sol";
import {Blocks} from "./Blocks.sol";
import {Directory} from "./Directory.sol";
import {Members} from "./Members.sol";
import {Pages} from "./Pages.sol";
import {RosterPage} from "./RosterPage.sol";
import {Work} from "./Work.sol";

/// @title The lasting copy of one venue's members on one day
library FrozenRoster {
    using Directory for Directory.Data;
    using Members for Members.Set;

    /// @dev A whole roster in one slot, if it lies in one group and within 192 handles of `first`, its lowest.
    /// @param bits From `first` on. Zero if the roster is not kept so.
    struct Short {
        uint192 bits;
        uint16 first;
        uint48 writtenIn;
    }

    /// @dev Either `short` is written, or the other two.
    struct Data {
        Short short;
        RosterShape paged;
        mapping(uint256 number => Page) pages;
    }

    /// @notice Adds one page: the next groups of `members`, as many as `work` buys and at least one.
    /// @dev `members` must not change between calls, and must have players who are not frozen yet.
    /// @return whole Whether none is left.
    function extend(
        Data storage self,
        Members.Set storage members,
        Directory.Data storage directory,
        uint256 day,
        uint8 venue,
        uint256 work
    ) internal returns (bool whole) {
        uint256 venueSize = members.size;
        if (_keepShort(self, members)) {
            bytes memory entry = _shortEntry(self.short);
            emit IStadium.RosterFrozen(day, venue, 0, entry, commitment(self), members.arrivals, members.lastArrivalIn);
            return true;
        }

        RosterShape memory shape = self.paged;
        uint256 start = shape.size;
        bytes32 hash = commitment(self);
        uint256 room = Math.min(RosterPage.MAX_GROUPS, venueSize - start);
        bytes memory entries = new bytes(room * RosterPage.ENTRY_BYTES);

        uint256 spent = Work.PAGE_WRITE;
        (uint256 taken, uint256 size, uint256 groupEnd) = (0, start, shape.groupEnd);
        for (; size < venueSize && taken < room; ++taken) {
            uint256 group = members.nextGroup(groupEnd, Directory.GROUP_LIMIT);
            uint256 bits = members.bits[group];
            uint256 count = Bits.count(bits);
            spent += _price(directory, group, count);
            if (spent > work && taken != 0) break;

            if (group >= Directory.FIRST_LARGE_GROUP) {
                bytes memory largeIds = directory.idsIn(group, bits);
                shape.largeIds += uint24(count);
                if (!directory.isPacked(group)) shape.unpackedIds += uint24(count);
                emit IStadium.LargeIdsFrozen(day, venue, group, largeIds);
                hash = keccak256(abi.encodePacked(hash, uint16(group), bits, largeIds));
            } else {
                hash = keccak256(abi.encodePacked(hash, uint16(group), bits));
            }
            RosterPage.setEntry(entries, taken, group, bits);
            size += count;
            groupEnd = group + 1;
        }

        (shape.size, shape.groupEnd) = (uint24(size), uint24(groupEnd));
        shape.groups += uint24(taken);
        entries = Bytes.splice(entries, 0, taken * RosterPage.ENTRY_BYTES);
        self.pages[shape.pageCount++] = Pages.write(bytes.concat(hash, entries), start, shape.size);
        self.paged = shape;
        emit IStadium.RosterFrozen(day, venue, start, entries, hash, members.arrivals, members.lastArrivalIn);
        return size == venueSize;
    }

    function isShort(Data storage self) internal view returns (bool) {
        return self.short.bits != 0;
    }

    function shapeOf(Data storage self) internal view returns (RosterShape memory shape) {
        if (!isShort(self)) return self.paged;
        (shape.size, shape.groupEnd) = (uint24(Bits.count(self.short.bits)), self.short.first / 256 + 1);
        (shape.groups, shape.pageCount) = (1, 1);
    }

    /// @notice A hash chained over the groups, so it is the same however the freezing was split. Zero if empty.
    function commitment(Data storage self) internal view returns (bytes32) {
        if (isShort(self)) return keccak256(bytes.concat(bytes32(0), _shortEntry(self.short)));
        uint256 pageCount = self.paged.pageCount;
        return pageCount == 0 ? bytes32(0) : bytes32(Pages.wordAt(self.pages[pageCount - 1].code, 0));
    }

    /// @notice The handles at positions `start` to `end` - 1.
    function lanesAt(
        Data storage self,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory lanes, uint256 width) {
        RosterShape memory shape = shapeOf(self);
        require(start < end && end <= shape.size, IStadium.NoSuchPositions(start, end));
        (bytes memory entries, uint256 skip) = isShort(self)
            ? (_shortEntry(self.short), start)
            : _entriesAt(self.pages, shape.pageCount - 1, start, end);
        width = widthOf(shape);
        lanes = RosterPage.expand(entries, skip, end - start, width);
    }

    function allPages(Data storage self) internal view returns (Page[] memory pages) {
        RosterShape memory shape = shapeOf(self);
        pages = new Page[](shape.pageCount);
        for (uint256 number = 0; number < pages.length; ++number) pages[number] = self.pages[number];
        if (isShort(self)) (pages[0].end, pages[0].writtenIn) = (shape.size, self.short.writtenIn);
    }

    function _keepShort(Data storage self, Members.Set storage members) private returns (bool fits) {
        // The handles of the first 256 groups fit in `first`.
        uint256 group = members.nextGroup(0, 256);
        uint256 bits = members.bits[group];
        if (group == 256 || Bits.count(bits) != members.size) return false;
        uint256 lowest = Bits.lowest(bits);
        fits = bits >> lowest <= type(uint192).max;
        if (fits) self.short = Short(uint192(bits >> lowest), uint16(256 * group + lowest), Blocks.number());
    }

    /// @dev The entries of the pages that hold these positions, and how many of their players come before `start`.
    function _entriesAt(
        mapping(uint256 => Page) storage pages,
        uint256 lastPage,
        uint256 start,
        uint256 end
    ) private view returns (bytes memory entries, uint256 skip) {
        uint256 first = Pages.find(pages, 0, lastPage, start);
        uint256 last = Pages.find(pages, first, lastPage, end - 1);
        uint256 length = 0;
        for (uint256 number = first; number <= last; ++number)
            length += Pages.length(pages[number].code) - RosterPage.HEAD_BYTES;

        entries = new bytes(length);
        for ((uint256 number, uint256 filled) = (first, 0); number <= last; ++number) {
            address code = pages[number].code;
            length = Pages.length(code) - RosterPage.HEAD_BYTES;
            Pages.copy(code, RosterPage.HEAD_BYTES, entries, filled, length);
            filled += length;
        }
        return (entries, start - pages[first].start);
    }

    function _shortEntry(Short storage short) private view returns (bytes memory) {
        return abi.encodePacked(short.first / 256, uint256(short.bits) << (short.first % 256));
    }

    function _price(Directory.Data storage directory, uint256 group, uint256 count) private view returns (uint256) {
        if (group < Directory.FIRST_LARGE_GROUP) return Work.FREEZE_GROUP;
        uint256 priceOfId = Work.FREEZE_LARGE_ID + (directory.isPacked(group) ? 0 : Work.UNPACKED_ID);
        return Work.FREEZE_GROUP + Work.PAGE_READ + count * priceOfId;
    }
}
