// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {Page, RosterShape} from "../interfaces/Types.sol";
import {Bits} from "./Bits.sol";
import {Directory} from "./Directory.sol";
import {Members} from "./Members.sol";
import {Pages} from "./Pages.sol";
import {RosterPage} from "./RosterPage.sol";
import {Work} from "./Work.sol";

/// @title The lasting copy of one venue's members on one day
library FrozenRoster {
    using Directory for Directory.Data;
    using Members for Members.Set;

    struct Data {
        RosterShape shape;
        mapping(uint256 number => Page) pages;
    }

    /// @notice Adds one page: the next groups of `members`, as many as `work` buys and at least one.
    /// @dev `members` must not change between calls, and must have players who are not frozen yet.
    function extend(
        Data storage self,
        Members.Set storage members,
        Directory.Data storage directory,
        uint256 day,
        uint8 venue,
        uint256 work
    ) internal {
        RosterShape memory shape = self.shape;
        uint256 start = shape.size;
        uint256 venueSize = members.size;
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
        self.shape = shape;
        emit IStadium.RosterFrozen(day, venue, start, entries, hash, members.arrivals, members.lastArrivalIn);
    }

    /// @notice A hash chained over the groups, so it is the same however the freezing was split. Zero if empty.
    function commitment(Data storage self) internal view returns (bytes32) {
        uint256 pageCount = self.shape.pageCount;
        return pageCount == 0 ? bytes32(0) : bytes32(Pages.wordAt(self.pages[pageCount - 1].code, 0));
    }

    /// @notice Up to `count` handles from position `start`.
    function handlesFrom(
        Data storage self,
        uint256 start,
        uint256 count
    ) internal view returns (uint256[] memory handles) {
        uint256 size = self.shape.size;
        if (start >= size) return handles;
        handles = new uint256[](Math.min(count, size - start));

        uint256 number = Pages.find(self.pages, 0, self.shape.pageCount - 1, start);
        for (uint256 filled = 0; filled < handles.length; ++number) {
            Page memory page = self.pages[number];
            filled = RosterPage.list(page, start + filled - page.start, handles, filled);
        }
    }

    function allPages(Data storage self) internal view returns (Page[] memory pages) {
        pages = new Page[](self.shape.pageCount);
        for (uint256 number = 0; number < pages.length; ++number) pages[number] = self.pages[number];
    }

    function _price(Directory.Data storage directory, uint256 group, uint256 count) private view returns (uint256) {
        if (group < Directory.FIRST_LARGE_GROUP) return Work.FREEZE_GROUP;
        uint256 priceOfId = Work.FREEZE_LARGE_ID + (directory.isPacked(group) ? 0 : Work.UNPACKED_ID);
        return Work.FREEZE_GROUP + Work.PAGE_READ + count * priceOfId;
    }
}
