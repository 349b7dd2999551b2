// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IStadium} from "../interfaces/IStadium.sol";
import {EventLevel, Order, RosterShape, Rule, TAG_BYTES, widthOf} from "../interfaces/Types.sol";
import {FrozenOwners} from "./FrozenOwners.sol";
import {Lanes} from "./Lanes.sol";
import {MemoryPile} from "./MemoryPile.sol";
import {Repair} from "./Repair.sol";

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

    /// @notice The handles at positions `start` to `end` - 1 of the final order, of which there must be some, and how
    /// many matches of the whole draw are inside one owner.
    function run(
        DrawInputs memory inputs,
        FrozenOwners.Data storage owners,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory handles, uint256 inside) {
        (uint256 size, uint256 width) = (inputs.roster.size, widthOf(inputs.roster));
        // Rolls settle positions from the back, but the repair may swap any two.
        uint256 first = inputs.owners == address(0) ? start : 0;
        handles = MemoryPile.shuffle(rosterAt(inputs, 0, size), width, inputs.rule, inputs.word, first);
        if (inputs.owners != address(0)) {
            bytes memory tags = MemoryPile.shuffle(owners.tagsAt(0, size), TAG_BYTES, inputs.rule, inputs.word, 0);
            inside = Repair.inMemory(handles, width, tags, inputs.word);
        }
        handles = Lanes.keep(handles, width, start - first, end - first);
    }

    /// @notice The roster's handles at positions `start` to `end` - 1, with room for MemoryPile's gap.
    function rosterAt(DrawInputs memory inputs, uint256 start, uint256 end) internal view returns (bytes memory lanes) {
        lanes = Lanes.allocate(widthOf(inputs.roster), end - start, 32);
        bytes memory call = abi.encodeCall(IStadium.lockedLanes, (inputs.day, inputs.venue, start, end));
        Lanes.fillByCall(lanes, address(inputs.stadium), call);
    }
}
