// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Memory} from "@openzeppelin/contracts/utils/Memory.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {Order, Page, widthOf} from "../interfaces/Types.sol";
import {Announcer} from "./Announcer.sol";
import {FrozenOwners} from "./FrozenOwners.sol";
import {Pages} from "./Pages.sol";
import {Repair} from "./Repair.sol";
import {DrawInputs, Replay} from "./Replay.sol";
import {StoragePile} from "./StoragePile.sol";
import {Work} from "./Work.sol";

/// @title One draw's way from its word to its logs, in steps of bounded work
/// @notice A call with enough work replays the draw in memory, and stores the next positions as pages or, if the order
/// is recomputed, announces them at once. A call with little takes the pile in storage one step on, and a finished
/// pile is the order. Each way starts from the inputs alone, so calls may mix them freely.
/// @dev Positions are stored and announced from the back of the list to its front, and their cursors count from the back.
library Draw {
    using StoragePile for StoragePile.Pile;

    /// @param pages Numbered down from LAST_PAGE, so that their numbers ascend with their positions.
    struct Data {
        IMatchmaker.Progress progress;
        FrozenOwners.Data owners;
        mapping(uint256 number => Page) pages;
        StoragePile.Pile pile;
    }

    uint256 private constant LAST_PAGE = type(uint24).max;

    /// @dev So few players replay for less than it costs to store them.
    uint256 private constant MOST_NEVER_STORED = 16;

    /// @dev Whoever reads a recomputed order has the rest of a transaction's 2^24 gas for their own work.
    uint256 private constant MOST_WORK_TO_READ = 13_500_000;

    /// @dev The way through memory is taken only if, after the longest replay, at least this much work and this share
    /// of it would be left. That bounds both the number of pages and the gas a player.
    uint256 private constant MIN_FRESH_WORK = 200_000;
    uint256 private constant MIN_FRESH_SHARE = 16;

    /// @notice Copies the owners of more players, as many as `work` buys and at least one. Some must be left.
    function freezeOwners(Data storage self, DrawInputs memory inputs, uint256 work) internal {
        IMatchmaker.Progress memory progress = _progressOf(self, inputs);
        FrozenOwners.Batch memory batch = FrozenOwners.Batch(inputs.owners, inputs.day, inputs.venue, "", 0);
        Memory.Pointer free = Memory.getFreeMemoryPointer();
        uint256 start = self.owners.apart.frozen;
        do {
            uint256 gasBefore = gasleft();
            uint256 count = Math.min(Work.askable(inputs.roster, work), FrozenOwners.MOST_A_PAGE);
            count = Math.min(count, progress.size - start);
            bytes memory handles = Replay.rosterAt(inputs, start, start + count);
            handles = Bytes.splice(handles, 0, count * progress.width);
            (batch.ids, batch.width) = Announcer.idsOf(progress, inputs.stadium, handles);
            work = Math.saturatingSub(work, gasBefore - gasleft());
            work = Math.saturatingSub(work, FrozenOwners.extend(self.owners, batch, work));
            start = self.owners.apart.frozen;
            // Nothing of a page is needed again, and memory costs more the more of it is taken.
            Memory.unsafeSetFreeMemoryPointer(free);
        } while (start < progress.size && work >= Work.MIN);
    }

    function advance(Data storage self, DrawInputs memory inputs, uint256 work) internal returns (bool complete) {
        IMatchmaker.Progress memory progress = _progressOf(self, inputs);
        if (progress.drawn == progress.size) {
            _announceKept(self, progress, inputs, work);
        } else {
            uint256 tagPages = inputs.owners == address(0) ? 0 : self.owners.apart.pageCount;
            (uint256 setUp, uint256 roll) = Work.replay(inputs.roster, tagPages);
            uint256 longestReplay = setUp + progress.size * roll;
            if (longestReplay + Math.max(MIN_FRESH_WORK, work / MIN_FRESH_SHARE) > work) {
                _stepInStorage(self, progress, inputs, work);
            } else {
                bool stores =
                    inputs.order == Order.Stored
                        ? progress.size > MOST_NEVER_STORED
                        : longestReplay > MOST_WORK_TO_READ;
                _stepInMemory(self, progress, inputs, stores, roll, work - setUp - progress.drawn * roll);
            }
        }
        self.progress = progress;
        return progress.complete;
    }

    /// @notice Whether a draw whose positions are all settled has them in the pile or in pages, and needs no replay.
    function isKept(IMatchmaker.Progress memory progress) internal pure returns (bool) {
        return progress.pageCount != 0 || progress.rolled == progress.size;
    }

    /// @notice The handles at positions `start` to `end` - 1 of an order that is kept.
    function keptAt(
        Data storage self,
        IMatchmaker.Progress memory progress,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory) {
        if (progress.rolled != progress.size)
            return Pages.lanesAt(self.pages, LAST_PAGE + 1 - progress.pageCount, LAST_PAGE, progress.width, start, end);
        uint256 width = progress.width + (self.owners.apart.frozen == 0 ? 0 : Repair.TAG_BYTES);
        return Replay.handlesIn(self.pile.read(width, start, end), width, progress.width);
    }

    /// @dev Keeps no pile between calls but catches up with the cursor, since repeating a roll in memory costs a
    /// fiftieth of making it in storage.
    /// @param roll The price of settling one more position.
    /// @param work What is left after catching up.
    function _stepInMemory(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        bool stores,
        uint256 roll,
        uint256 work
    ) private {
        uint256 price = roll + Work.pageEntry(inputs.roster);
        uint256 count =
            stores ? (work - Work.PAGE_WRITE) / price : Work.announceable(inputs.roster, inputs.level, roll, work);
        uint256 end = progress.size - progress.drawn;
        uint256 start = _batchStart(end, count);
        (bytes memory handles, uint256 inside) = Replay.run(inputs, self.owners, self.pile, start, end);
        // Not sooner, since until then a repair in storage may be counting there.
        if (start == 0 && inputs.owners != address(0)) self.owners.apart.inside = uint24(inside);
        _settle(progress, inputs, start);
        if (!stores) return Announcer.announce(progress, inputs, start, handles, inside);

        _store(self, progress, start, handles);
        // Only once the order is whole, so that as few calls as possible pay for a replay.
        if (start == 0) _announceKept(self, progress, inputs, work - Work.PAGE_WRITE - end * price);
    }

    /// @dev Three passes, each with its own cursor: load the roster, make the rolls, repair. A call works on one pass.
    function _stepInStorage(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 work
    ) private {
        (uint256 size, uint256 width) = (progress.size, Replay.laneWidth(inputs));
        if (progress.loaded < size) {
            uint256 end = Math.min(size, progress.loaded + Work.loadable(inputs.roster, 32 / width, work));
            bytes memory lanes = Replay.lanesAt(inputs, self.owners, progress.loaded, end);
            self.pile.load(width, progress.loaded, end - progress.loaded, lanes);
            progress.loaded = uint24(end);
        } else if (progress.rolled < size - 1) {
            uint256 end = Math.min(size - 1, progress.rolled + Work.rollable(32 / width, work));
            self.pile.roll(width, size, inputs.rule, inputs.word, progress.rolled, end);
            // The last position takes no roll. It counts as rolled once the order is final.
            progress.rolled = uint24(end);
        } else if (
            inputs.owners == address(0) ||
            Repair.inStorage(self.pile, self.owners.apart, width, size, work / Work.STORAGE_LOOK)
        ) {
            progress.rolled = progress.size;
        }
        _settle(progress, inputs, progress.rolled == size ? 0 : size - progress.drawn);
    }

    function _announceKept(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 work
    ) private {
        uint256 reading =
            progress.rolled == progress.size
                ? Work.SLOT_READ / (32 / Replay.laneWidth(inputs))
                : Work.SHARE_OF_A_SMALL_PAGE;
        uint256 end = progress.size - progress.announced;
        uint256 start = _batchStart(end, Work.announceable(inputs.roster, inputs.level, reading, work));
        if (start >= end && progress.size != 0) return;
        uint256 inside = inputs.owners == address(0) ? 0 : self.owners.apart.inside;
        Announcer.announce(progress, inputs, start, keptAt(self, progress, start, end), inside);
    }

    /// @dev `handles` are the positions from `start` up to those that are stored. No page divides a match.
    function _store(
        Data storage self,
        IMatchmaker.Progress memory progress,
        uint256 start,
        bytes memory handles
    ) private {
        uint256 width = progress.width;
        for (uint256 end = start + handles.length / width; end > start;) {
            uint256 pageStart = Math.max(start, _batchStart(end, Pages.MAX_BYTES / width));
            bytes memory lanes = Bytes.slice(handles, (pageStart - start) * width, (end - start) * width);
            self.pages[LAST_PAGE - progress.pageCount++] = Pages.write(lanes, pageStart, end);
            end = pageStart;
        }
    }

    /// @dev Notes that the positions from `start` on are settled.
    function _settle(IMatchmaker.Progress memory progress, DrawInputs memory inputs, uint256 start) private {
        progress.drawn = uint24(progress.size - start);
        emit IMatchmaker.Shuffled(inputs.day, inputs.venue, progress.loaded, progress.rolled, progress.drawn);
    }

    function _progressOf(
        Data storage self,
        DrawInputs memory inputs
    ) private view returns (IMatchmaker.Progress memory progress) {
        progress = self.progress;
        (progress.size, progress.width) = (inputs.roster.size, widthOf(inputs.roster));
        progress.hasLargeIds = inputs.roster.largeIds != 0;
    }

    /// @dev Where a batch of at most `count` positions before `end` starts. No batch divides a match.
    /// For a `count` below 2 that may be `end` or `end` + 1, which is no batch. MIN_FRESH_WORK buys every caller here
    /// more than that, except `_announceKept` with what is left of a call, and it checks.
    function _batchStart(uint256 end, uint256 count) private pure returns (uint256 start) {
        start = Math.saturatingSub(end, count);
        start += start % 2;
    }
}
