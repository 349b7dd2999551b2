// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {EventLevel, Page, RosterShape, Rule, widthOf} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {DrawLogs} from "./DrawLogs.sol";
import {Lanes} from "./Lanes.sol";
import {MemoryPile} from "./MemoryPile.sol";
import {Pages} from "./Pages.sol";
import {Rolls} from "./Rolls.sol";
import {RosterPage} from "./RosterPage.sol";
import {StoragePile} from "./StoragePile.sol";
import {Work} from "./Work.sol";

/// @title One draw's way from its word to its logs, in steps of bounded work
/// @notice First the players are drawn, and stored in the order drawn. Then they are announced, in the same order.
/// There are two ways to draw them. Both compute the same order from the roster and the word alone, and both append
/// at `drawn`, so calls may mix them freely.
library Draw {
    using MemoryPile for MemoryPile.Pile;
    using StoragePile for StoragePile.Pile;

    struct Data {
        IMatchmaker.Progress progress;
        mapping(uint256 number => Page) order;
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
    uint256 private constant MIN_FRESH_SHARE = 16;

    function advance(Data storage self, Inputs memory inputs, uint256 work) internal returns (bool complete) {
        IMatchmaker.Progress memory progress = self.progress;
        progress.size = inputs.roster.size;
        progress.width = widthOf(inputs.roster);
        progress.hasLargeIds = inputs.roster.largeIds != 0;

        if (progress.drawn < progress.size) {
            if (_suitsMemory(inputs.roster, work)) work -= _drawInMemory(self, progress, inputs, work);
            else work -= _drawInStorage(self, progress, inputs, work);
            emit IMatchmaker.Shuffled(inputs.day, inputs.venue, progress.loaded, progress.rolled, progress.drawn);
        }
        if (progress.drawn == progress.size) _announce(self, progress, inputs, work);

        self.progress = progress;
        return progress.complete;
    }

    /// @notice The ids of the players drawn `start` to `end` - 1, as lanes of the width returned.
    function idsDrawn(
        Data storage self,
        IMatchmaker.Progress memory progress,
        IStadium stadium,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory ids, uint256 width) {
        bytes memory handles = handlesDrawn(self, progress, start, end);
        return progress.hasLargeIds ? (stadium.idsOf(handles, progress.width), 32) : (handles, uint256(progress.width));
    }

    function handlesDrawn(
        Data storage self,
        IMatchmaker.Progress memory progress,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory) {
        return Pages.readLanes(self.order, progress.pageCount, progress.width, start, end);
    }

    function _suitsMemory(RosterShape memory roster, uint256 work) private pure returns (bool) {
        uint256 catchingUpAtMost = Work.memorySetUp(roster) + roster.size * Work.MEMORY_REPLAY;
        return catchingUpAtMost + Math.max(MIN_FRESH_WORK, work / MIN_FRESH_SHARE) <= work;
    }

    /// @dev Keeps no pile between calls: repeating a roll in memory costs a fiftieth of making it in storage.
    function _drawInMemory(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private returns (uint256 spent) {
        spent = Work.memorySetUp(inputs.roster) + progress.drawn * Work.MEMORY_REPLAY;
        uint256 price = Work.MEMORY_ROLL + progress.width * Work.CODE_BYTE;
        uint256 count = Math.min(progress.size - progress.drawn, (work - spent) / price);
        spent += count * price;

        MemoryPile.Pile memory pile = MemoryPile.Pile({
            lanes: RosterPage.expand(inputs.stadium.rosterPages(inputs.day, inputs.venue), inputs.roster),
            width: progress.width,
            remaining: progress.size,
            x: inputs.word,
            rule: inputs.rule
        });
        pile.replay(progress.drawn);
        while (count != 0) {
            uint256 onPage = Math.min(count, Pages.MAX_BYTES / progress.width);
            _store(self, progress, pile.draw(onPage));
            count -= onPage;
        }
    }

    /// @dev Three passes, each with its own cursor: load the roster, make the rolls, copy the result into pages.
    /// A call works on one pass, and counts as having spent all of its work.
    function _drawInStorage(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private returns (uint256 spent) {
        (uint256 size, uint256 width) = (progress.size, progress.width);
        if (progress.loaded < size) {
            uint256 seeking = Math.min(inputs.roster.groups, RosterPage.MAX_GROUPS) * Work.SEEK_GROUP;
            uint256 count = (work - seeking) / (Work.STORAGE_LOAD + width * Work.NEW_STORAGE_BYTE);
            uint256[] memory handles = inputs.stadium.lockedHandles(inputs.day, inputs.venue, progress.loaded, count);
            self.pile.load(width, progress.loaded, handles);
            progress.loaded += uint24(handles.length);
        } else if (progress.rolled < size) {
            uint256 end = Math.min(size, progress.rolled + work / Work.STORAGE_ROLL);
            self.pile.roll(width, size, inputs.rule, inputs.word, progress.rolled, end);
            progress.rolled = uint24(end);
        } else {
            uint256 count = (work - Work.PAGE_WRITE) / (Work.STORAGE_COPY + width * Work.CODE_BYTE);
            uint256 end = Math.min(size, progress.drawn + Math.min(count, Pages.MAX_BYTES / width));
            _store(self, progress, self.pile.drawn(width, size, progress.drawn, end));
        }
        return work;
    }

    function _store(Data storage self, IMatchmaker.Progress memory progress, bytes memory handles) private {
        uint256 end = progress.drawn + handles.length / progress.width;
        self.order[progress.pageCount++] = Pages.write(handles, progress.drawn, end);
        progress.drawn = uint24(end);
    }

    function _announce(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 work
    ) private {
        (uint256 size, uint256 start) = (progress.size, progress.announced);
        uint256 left = size - Math.min(size, start + work / Work.announcement(inputs.roster, inputs.level));
        // Stop between matches. The bye is drawn first, so that is wherever an even number of players is left.
        left += left % 2;
        if (size != 0 && left >= size - start) return;
        uint256 end = size - left;

        emit IMatchmaker.Announcing(inputs.day, inputs.venue, start, end, progress.announcedIn);
        _emitBatch(self, progress, inputs, start, end);
        progress.announced = uint24(end);
        progress.announcedIn = Blocks.number();
        progress.complete = left == 0;
        if (progress.complete) emit IMatchmaker.DrawCompleted(inputs.day, inputs.venue, size / 2);
    }

    function _emitBatch(
        Data storage self,
        IMatchmaker.Progress memory progress,
        Inputs memory inputs,
        uint256 start,
        uint256 end
    ) private {
        if (start == end) return;
        if (inputs.level == EventLevel.Trace) {
            // The last player is left over, not rolled for.
            DrawLogs.emitRolls(Rolls.stateAfter(inputs.word, start), Math.min(end, progress.size - 1) - start);
        }

        uint256 byes = start == 0 ? progress.size % 2 : 0;
        if (byes == 1) {
            (bytes memory id, uint256 width) = idsDrawn(self, progress, inputs.stadium, 0, 1);
            emit IMatchmaker.ByeAwarded(inputs.day, inputs.venue, Lanes.get(id, width, 0));
        }

        if (inputs.level == EventLevel.Compact) {
            emit IMatchmaker.OrderPacked(
                inputs.day,
                inputs.venue,
                progress.width,
                handlesDrawn(self, progress, start, end)
            );
        } else {
            (bytes memory ids, uint256 width) = idsDrawn(self, progress, inputs.stadium, start + byes, end);
            DrawLogs.emitMatchups(inputs.day, inputs.venue, ids, width);
        }
    }
}
