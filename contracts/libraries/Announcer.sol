// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {EventLevel} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {DrawLogs} from "./DrawLogs.sol";
import {Lanes} from "./Lanes.sol";
import {DrawInputs} from "./Replay.sol";
import {Rolls} from "./Rolls.sol";

/// @title Writes a draw's logs, a batch at a time from the back of its order
library Announcer {
    /// @param handles Those of the positions from `start` up to the ones that are announced.
    /// @param inside The draw's matches inside one owner.
    function announce(
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 start,
        bytes memory handles,
        uint256 inside
    ) internal {
        uint256 end = progress.size - progress.announced;
        emit IMatchmaker.Announcing(inputs.day, inputs.venue, start, end, progress.announcedIn);
        if (start < end) _emitBatch(progress, inputs, start, end, handles);
        (progress.announced, progress.announcedIn) = (uint24(progress.size - start), Blocks.number());
        if (start != 0) return;

        progress.complete = true;
        if (inputs.owners != address(0)) emit IMatchmaker.KeptApart(inputs.day, inputs.venue, inside);
        emit IMatchmaker.DrawCompleted(inputs.day, inputs.venue, progress.size / 2);
    }

    /// @notice The ids of some of a draw's handles, as lanes of the width returned.
    function idsOf(
        IMatchmaker.Progress memory progress,
        IStadium stadium,
        bytes memory handles
    ) internal view returns (bytes memory ids, uint256 width) {
        return progress.hasLargeIds ? (stadium.idsOf(handles, progress.width), 32) : (handles, uint256(progress.width));
    }

    function _emitBatch(
        IMatchmaker.Progress memory progress,
        DrawInputs memory inputs,
        uint256 start,
        uint256 end,
        bytes memory handles
    ) private {
        if (inputs.level == EventLevel.Trace) {
            // One roll settles each position but 0, whose player is left over.
            DrawLogs.emitRolls(Rolls.stateAfter(inputs.word, progress.size - end), end - (start == 0 ? 1 : start));
        }

        uint256 matched = end - (end % 2) - start;
        if (end % 2 == 1) {
            (bytes memory bye, uint256 width) = idsOf(
                progress,
                inputs.stadium,
                Bytes.slice(handles, matched * progress.width)
            );
            emit IMatchmaker.ByeAwarded(inputs.day, inputs.venue, Lanes.get(bye, width, 0));
        }

        if (inputs.level == EventLevel.Compact) {
            emit IMatchmaker.OrderPacked(inputs.day, inputs.venue, progress.width, handles);
        } else {
            (bytes memory ids, uint256 width) = idsOf(
                progress,
                inputs.stadium,
                Lanes.keep(handles, progress.width, 0, matched)
            );
            DrawLogs.emitMatchups(inputs.day, inputs.venue, ids, width);
        }
    }
}
