// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Memory} from "@openzeppelin/contracts/utils/Memory.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {Order, Page, RosterShape, TAG_BYTES, widthOf} from "../interfaces/Types.sol";
import {Announcer} from "./Announcer.sol";
import {FrozenOwners} from "./FrozenOwners.sol";
import {Lanes} from "./Lanes.sol";
import {OwnerCalls} from "./OwnerCalls.sol";
import {Pages} from "./Pages.sol";
import {Repair} from "./Repair.sol";
import {DrawInputs, Replay} from "./Replay.sol";
import {Rolls} from "./Rolls.sol";
import {StoragePile} from "./StoragePile.sol";
import {Work} from "./Work.sol";

/// @title One draw's way from its word to its logs, in steps of bounded work
/// @notice A call with enough work replays the draw in memory, and stores the next positions as pages or, if the order
/// is recomputed, announces them at once. A call with little takes the pile in storage one step on, and a finished
/// pile is the order. Each way starts from the inputs alone, so calls may mix them freely.
/// @dev Positions are stored and announced from the back of the list to its front, and their cursors count from the back.
library Draw {
    using FrozenOwners for FrozenOwners.Data;
    using StoragePile for StoragePile.Pile;

    /// @param pages Numbered down from LAST_PAGE, so that their numbers ascend with their positions.
    struct Data {
        IMatchmaker.Progress progress;
        FrozenOwners.Data owners;
        mapping(uint256 number => Page) pages;
        StoragePile.Pile pile;
        StoragePile.Pile tagPile;
    }

    uint256 private constant LAST_PAGE = type(uint24).max;

    /// @dev So few players replay for less than it costs to store them.
    uint256 private constant MOST_NEVER_STORED = 16;

    /// @dev Whoever reads a recomputed order has the rest of a transaction's 2^24 gas for their own work.
    uint256 private constant MOST_WORK_TO_READ = 13_600_000;

    /// @dev The way through memory is taken only if, after the longest replay, at least this much work and this share
    /// of it would be left. That bounds both the number of pages and the gas a player.
    uint256 private constant MIN_FRESH_WORK = 200_000;
    uint256 private constant MIN_FRESH_SHARE = 16;

    /// @notice Copies the owners of more players, as many as `work` buys and at least one. Some must be left.
    function freezeOwners(Data storage self, DrawInputs memory inputs, uint256 work) internal {
        IMatchmaker.Progress memory progress;
        describe(progress, inputs.roster);
        OwnerCalls.Batch memory batch;
        batch.source = inputs.owners;
        Memory.Pointer free = Memory.getFreeMemoryPointer();
        uint256 start = self.owners.apart.frozen;
        do {
            uint256 gasBefore = gasleft();
            uint256 count = Math.min(Work.askable(inputs.roster, work), FrozenOwners.MOST_A_PAGE);
            bytes memory handles = Replay.rosterAt(inputs, start, Math.min(start + count, progress.size));
            (batch.ids, batch.width) = Announcer.idsOf(progress, inputs.stadium, handles);
            work = Math.saturatingSub(work, gasBefore - gasleft());
            work = Math.saturatingSub(work, self.owners.extend(inputs.day, inputs.venue, batch, work));
            start = self.owners.apart.frozen;
            // Nothing of a page is needed again, and memory costs more the more of it is taken.
            Memory.unsafeSetFreeMemoryPointer(free);
        } while (start < progress.size && work >= Work.MIN);
    }

    /// @param progress As the last call left it. It is brought up to date, and the caller has to store it.
    function advance(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 work
    ) internal {
        describe(progress, inputs.roster);
        if (progress.drawn == progress.size) return _announceKept(self, progress, inputs, work);

        uint256 tagPages = inputs.owners == address(0) ? 0 : self.owners.apart.pageCount;
        uint256 longestReplay = Work.replay(inputs.roster, tagPages);
        if (longestReplay + Math.max(MIN_FRESH_WORK, work / MIN_FRESH_SHARE) > work)
            return _stepInStorage(self, progress, inputs, tagPages, work);
        bool stores =
            inputs.order == Order.Stored ? progress.size > MOST_NEVER_STORED : longestReplay > MOST_WORK_TO_READ;
        _stepInMemory(self, progress, inputs, stores, work);
    }

    /// @notice Fills in what `progress` repeats of the roster.
    function describe(IMatchmaker.Progress memory progress, RosterShape memory roster) internal pure {
        (progress.size, progress.width, progress.hasLargeIds) = (roster.size, widthOf(roster), roster.largeIds != 0);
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
        if (progress.rolled == progress.size) return self.pile.read(progress.width, start, end);
        return Pages.lanesAt(self.pages, LAST_PAGE + 1 - progress.pageCount, LAST_PAGE, progress.width, start, end);
    }

    /// @dev Keeps no pile between calls but catches up with the cursor, since repeating a roll in memory costs a
    /// fiftieth of making it in storage. It replays as far as `work` could reach, and then takes as many of those
    /// positions as it does reach, by what the replay has cost.
    function _stepInMemory(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        bool stores,
        uint256 work
    ) private {
        uint256 gasBefore = gasleft();
        uint256 end = progress.size - progress.drawn;
        uint256 reach = 0;
        if (inputs.owners == address(0))
            reach = _stepStart(
                inputs,
                stores,
                end,
                Work.MEMORY_ROLL,
                work - Work.leastToCatchUp(inputs.roster, progress.drawn)
            );
        (bytes memory handles, uint256 inside) = Replay.run(inputs, self.owners, reach, end);

        work = Math.max(Math.saturatingSub(work, gasBefore - gasleft()), MIN_FRESH_WORK);
        uint256 start = Math.max(reach, _stepStart(inputs, stores, end, 0, work));
        handles = Lanes.keep(handles, progress.width, start - reach, end - reach);
        // Not sooner, since until then a repair in storage may be counting there.
        if (start == 0 && inputs.owners != address(0)) self.owners.apart.inside = uint24(inside);
        _settle(progress, inputs, start);
        if (!stores) return Announcer.announce(progress, inputs, start, handles, inside);

        _store(self, progress, start, handles);
        // Only once the order is whole, so that as few calls as possible pay for a replay.
        if (start == 0)
            _announceKept(self, progress, inputs, work - Work.PAGE_WRITE - end * Work.pageEntry(inputs.roster));
    }

    /// @dev Three passes, each with its own cursor: load the roster, make the rolls, repair. A call works on one pass.
    /// The owners' tags go through the first two in a pile of their own.
    function _stepInStorage(
        Data storage self,
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 tagPages,
        uint256 work
    ) private {
        (uint256 size, uint256 width, bool apart) = (progress.size, progress.width, tagPages != 0);
        uint256 start = progress.loaded;
        if (start < size) {
            uint256 end = Math.min(size, start + Work.loadable(inputs.roster, tagPages, work));
            self.pile.load(width, start, Replay.rosterAt(inputs, start, end));
            uint256 startOfSlot = start - (start % (32 / TAG_BYTES));
            if (apart) self.tagPile.load(TAG_BYTES, startOfSlot, self.owners.tagsAt(startOfSlot, end));
            progress.loaded = uint24(end);
        } else if (progress.rolled < size - 1) {
            (uint256 x, uint256 remaining) = (Rolls.stateAfter(inputs.word, progress.rolled), size - progress.rolled);
            // The tags lead, since they take more slots. The last player takes no roll, and counts once the order is final.
            uint256 left = apart ? self.tagPile.roll(TAG_BYTES, inputs.rule, x, remaining, 1, work / 2) : 1;
            left = self.pile.roll(width, inputs.rule, x, remaining, left, apart ? type(uint256).max : work);
            progress.rolled = uint24(size - left);
        } else if (
            !apart || Repair.inStorage(self.pile, width, self.tagPile, self.owners.apart, size, inputs.word, work)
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
            progress.rolled == progress.size ? Work.SLOT_READ / (32 / progress.width) : Work.SHARE_OF_A_SMALL_PAGE;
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

    /// @dev Where the positions before `end` start that `work` stores or else announces, if each first costs `price`.
    function _stepStart(
        DrawInputs memory inputs,
        bool stores,
        uint256 end,
        uint256 price,
        uint256 work
    ) private pure returns (uint256) {
        if (stores) return _batchStart(end, (work - Work.PAGE_WRITE) / (price + Work.pageEntry(inputs.roster)));
        return _batchStart(end, Work.announceable(inputs.roster, inputs.level, price, work));
    }

    /// @dev Where a batch of at most `count` positions before `end` starts. No batch divides a match.
    /// For a `count` below 2 that may be `end` or `end` + 1, which is no batch. MIN_FRESH_WORK buys every caller here
    /// more than that, except `_announceKept` with what is left of a call, and it checks.
    function _batchStart(uint256 end, uint256 count) private pure returns (uint256 start) {
        start = Math.saturatingSub(end, count);
        start += start % 2;
    }
}
