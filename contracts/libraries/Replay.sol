// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {IStadium} from "../interfaces/IStadium.sol";
import {EventLevel, Order, RosterShape, Rule, widthOf} from "../interfaces/Types.sol";
import {FrozenOwners} from "./FrozenOwners.sol";
import {Lanes} from "./Lanes.sol";
import {MemoryPile} from "./MemoryPile.sol";
import {Repair} from "./Repair.sol";
import {RosterPage} from "./RosterPage.sol";
import {StoragePile} from "./StoragePile.sol";

/// @notice What a draw is a function of. All of it is fixed before its word is requested.
/// @param owners Zero unless the draw keeps owners apart.
/// @param word Zero until it has come.
struct DrawInputs {
    IStadium stadium;
    uint256 day;
    uint8 venue;
    RosterShape roster;
    Rule rule;
    EventLevel level;
    Order order;
    address owners;
    uint256 word;
}

/// @title A draw's order, computed in memory from its inputs alone
library Replay {
    using FrozenOwners for FrozenOwners.Data;

    /// @notice The handles at positions `start` to `end` - 1 of the final order. There must be such positions.
    /// @dev `inside` counts the matches inside one owner, of the whole draw.
    function run(
        DrawInputs memory inputs,
        FrozenOwners.Data storage owners,
        StoragePile.Pile storage pile,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory handles, uint256 inside) {
        (uint256 size, uint256 width) = (inputs.roster.size, laneWidth(inputs));
        bytes memory lanes = lanesAt(inputs, owners, 0, size);
        // Rolls settle positions from the back, but the repair may swap any two.
        uint256 settled = inputs.owners == address(0) ? start : 0;
        MemoryPile.shuffle(lanes, width, size, inputs.rule, inputs.word, size - settled);
        // The shuffle leaves position p in lane p + 1.
        lanes = Bytes.splice(lanes, (settled + 1) * width, (size + 1) * width);
        if (inputs.owners != address(0)) inside = Repair.inMemory(pile, lanes, width);
        lanes = Bytes.splice(lanes, (start - settled) * width, (end - settled) * width);
        return (handlesIn(lanes, width, widthOf(inputs.roster)), inside);
    }

    /// @notice The roster's handles at positions `start` to `end` - 1, and spare bytes after them.
    function rosterAt(DrawInputs memory inputs, uint256 start, uint256 end) internal view returns (bytes memory) {
        (bytes memory groups, uint256 skip) = inputs.stadium.lockedGroups(inputs.day, inputs.venue, start, end);
        return RosterPage.expand(groups, skip, end - start, widthOf(inputs.roster));
    }

    /// @notice As `rosterAt`, with each player's tag after their handle if owners are kept apart. One lane is spare.
    function lanesAt(
        DrawInputs memory inputs,
        FrozenOwners.Data storage owners,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory lanes) {
        bytes memory handles = rosterAt(inputs, start, end);
        if (inputs.owners == address(0)) return handles;
        (uint256 count, uint256 width, uint256 tagBytes) = (end - start, widthOf(inputs.roster), Repair.TAG_BYTES);
        uint256 tags = Lanes.addressOf(owners.tagsAt(start, end));
        lanes = new bytes((count + 1) * (width + tagBytes));
        Lanes.copyEach(Lanes.addressOf(lanes), width + tagBytes, Lanes.addressOf(handles), width, width, count);
        Lanes.copyEach(Lanes.addressOf(lanes) + width, width + tagBytes, tags, tagBytes, tagBytes, count);
    }

    function laneWidth(DrawInputs memory inputs) internal pure returns (uint256) {
        return widthOf(inputs.roster) + (inputs.owners == address(0) ? 0 : Repair.TAG_BYTES);
    }

    /// @notice Drops the tags of `lanes`, if they have any, in place.
    function handlesIn(bytes memory lanes, uint256 width, uint256 handleBytes) internal pure returns (bytes memory) {
        if (width == handleBytes) return lanes;
        (uint256 first, uint256 count) = (Lanes.addressOf(lanes), lanes.length / width);
        Lanes.copyEach(first, handleBytes, first, width, handleBytes, count);
        return Bytes.splice(lanes, 0, count * handleBytes);
    }
}
