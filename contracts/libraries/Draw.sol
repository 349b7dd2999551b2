// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {EventLevel, RosterShape, Rule, widthOf} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {DrawLogs} from "./DrawLogs.sol";
import {Lanes} from "./Lanes.sol";
import {MemoryPile} from "./MemoryPile.sol";
import {Order} from "./Order.sol";
import {Pages} from "./Pages.sol";
import {Rolls} from "./Rolls.sol";
import {RosterPage} from "./RosterPage.sol";
import {StoragePile} from "./StoragePile.sol";
import {Work} from "./Work.sol";

/// @title One draw's way from its word to its logs, in steps of bounded work
/// @notice First the players are drawn and their positions stored; then they are announced. Both go from the back of
/// the list to its front, and their cursors count from the back. There are two ways to draw. Each computes the list
/// from the roster and the word alone, and stores on from the cursor `drawn`, so calls may mix them freely.
library Draw {
    using Order for Order.Data;
    using StoragePile for StoragePile.Pile;

    struct Data {
        IMatchmaker.Progress progress;
        Order.Data order;
        StoragePile.Pile pile;
    }

    /// @notice What a draw is a function of. All of it is fixed before the first step.
    struct Inputs {
        IStadium stadium;
        uint256 day;
        uint8 venue;
        RosterShape roster;
        uint256 word;
        Rule rule;
        EventLevel level;
    }

    /// @dev The way through memory is taken only if, after catching up, at least this much work and this share of
    /// it would be left even in the draw's last call. That bounds both the number of pages and the gas a player.
    uint256 private constant MIN_FRESH_WORK = 150_000;
    uint256 private constant MIN_FRESH_SHARE = 32;

    function advance(Data storage self, Inputs memory inputs, uint256 work) internal returns (bool complete) {
        IMatchmaker.Progress memory progress = self.progress;
        progress.size = inputs.roster.size;
        progress.width = widthOf(inputs.roster);
        progress.hasLargeIds = inputs.roster.largeIds != 0;

        if (progress.drawn < progress.size) {
            if (_suitsMemory(inputs.roster, work)) {
                work -= _drawInMemory(self, progress, inputs, work);
            } else {
                _drawInStorage(self, progress, inputs, work);
                work = 0;
            }
            emit IMatchmaker.Shuffled(inputs.day, inputs.venue, progress.loaded, progress.rolled, progress.drawn);
        }
        if (progress.drawn == progress.size) _announce(self, progress, inputs, work);

        self.progress = progress;
        return progress.complete;
    }

    /// @notice The ids at positions `start` to `end` - 1 of the shuffled list, as lanes of the width returned.
    function idsAt(
        Data storage self,
        IMatchmaker.Progress memory progress,
        IStadium stadium,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory ids, uint256 width) {
        bytes memory handles = handlesAt(self, progress, start, end);
        return progress.hasLargeIds ? (stadium.idsOf(handles, progress.width), 32) : (handles, uint256(progress.width));
    }

    function handlesAt(
        Data storage self,
        IMatchmaker.Progress memory progress,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory) {
        return self.order.read(progress.pageCount, progress.width, start, end);
    }

    function _suitsMemory(RosterShape memory roster, uint256 work) private pure returns (bool) {
        uint256 catchingUpAtMost = Work.memorySetUp(roster) + roster.size * Work.MEMORY_ROLL;
        return catchingUpAtMost + Math.max(MIN_FRESH_WORK, work / MIN_FRESH_SHARE) <= work;
    }

    /// @dev Keeps no pile between calls but catches up with the cursor, since repeating a roll in memory costs a
    /// fiftieth of making it in storage.
    function _drawInMemory(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private returns (uint256 spent) {
        (uint256 size, uint256 width) = (progress.size, progress.width);
        spent = Work.memorySetUp(inputs.roster) + progress.drawn * Work.MEMORY_ROLL;
        uint256 price = Work.MEMORY_ROLL + Work.pageEntry(inputs.roster);
        uint256 end = size - progress.drawn;
        uint256 start = _batchStart(end, (work - spent) / price);
        spent += (end - start) * price;

        bytes memory lanes = RosterPage.expand(inputs.stadium.rosterPages(inputs.day, inputs.venue), inputs.roster);
        MemoryPile.shuffle(lanes, width, size, inputs.rule, inputs.word, size - start);
        while (end > start) {
            uint256 pageStart = Math.max(start, _batchStart(end, Pages.MAX_BYTES / width));
            // The shuffle leaves position p in lane p + 1.
            _store(self, progress, pageStart, Bytes.slice(lanes, (pageStart + 1) * width, (end + 1) * width));
            end = pageStart;
        }
    }

    /// @dev Three passes, each with its own cursor: load the roster, make the rolls, copy the result into pages.
    /// A call works on one pass.
    function _drawInStorage(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private {
        (uint256 size, uint256 width) = (progress.size, progress.width);
        if (progress.loaded < size) {
            uint256 count = Work.loadable(inputs.roster, work);
            uint256[] memory handles = inputs.stadium.lockedHandles(inputs.day, inputs.venue, progress.loaded, count);
            self.pile.load(width, progress.loaded, handles);
            progress.loaded += uint24(handles.length);
        } else if (progress.rolled < size) {
            uint256 end = Math.min(size, progress.rolled + work / Work.STORAGE_ROLL);
            self.pile.roll(width, size, inputs.rule, inputs.word, progress.rolled, end);
            progress.rolled = uint24(end);
        } else {
            uint256 end = size - progress.drawn;
            uint256 count = (work - Work.PAGE_WRITE) / (Work.STORAGE_COPY + Work.pageEntry(inputs.roster));
            uint256 start = _batchStart(end, Math.min(count, Pages.MAX_BYTES / width));
            _store(self, progress, start, self.pile.read(width, start, end));
        }
    }

    /// @dev `handles` are the positions from `start` up to those that are stored.
    function _store(
        Data storage self,
        IMatchmaker.Progress memory progress,
        uint256 start,
        bytes memory handles
    ) private {
        progress.pageCount = self.order.prepend(progress.pageCount, progress.width, progress.size, start, handles);
        progress.drawn = uint24(progress.size - start);
    }

    /// @dev Where a batch of at most `count` positions before `end` starts. No batch or page divides a match.
    /// For a `count` below 2 that may be `end` or `end` + 1, which is no batch. Work.MIN and MIN_FRESH_WORK buy every
    /// caller here more than that, except `_announce` with what is left of a call, and it checks.
    function _batchStart(uint256 end, uint256 count) private pure returns (uint256 start) {
        start = Math.saturatingSub(end, count);
        start += start % 2;
    }

    function _announce(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private {
        uint256 end = progress.size - progress.announced;
        uint256 start = _batchStart(end, Work.announceable(inputs.roster, inputs.level, work));
        if (start >= end && progress.size != 0) return;

        emit IMatchmaker.Announcing(inputs.day, inputs.venue, start, end, progress.announcedIn);
        if (start < end) _emitBatch(self, progress, inputs, start, end);
        progress.announced = uint24(progress.size - start);
        progress.announcedIn = Blocks.number();
        progress.complete = start == 0;
        if (progress.complete) emit IMatchmaker.DrawCompleted(inputs.day, inputs.venue, progress.size / 2);
    }

    function _emitBatch(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 start,
        uint256 end
    ) private {
        if (inputs.level == EventLevel.Trace) {
            // One roll settles each position but 0, whose player is left over.
            DrawLogs.emitRolls(Rolls.stateAfter(inputs.word, progress.size - end), end - Math.max(start, 1));
        }

        uint256 matchedEnd = end - (end % 2);
        if (matchedEnd != end) {
            (bytes memory bye, uint256 width) = idsAt(self, progress, inputs.stadium, matchedEnd, end);
            emit IMatchmaker.ByeAwarded(inputs.day, inputs.venue, Lanes.get(bye, width, 0));
        }

        if (inputs.level == EventLevel.Compact) {
            emit IMatchmaker.OrderPacked(
                inputs.day,
                inputs.venue,
                progress.width,
                handlesAt(self, progress, start, end)
            );
        } else {
            (bytes memory ids, uint256 width) = idsAt(self, progress, inputs.stadium, start, matchedEnd);
            DrawLogs.emitMatchups(inputs.day, inputs.venue, ids, width);
        }
    }
}
