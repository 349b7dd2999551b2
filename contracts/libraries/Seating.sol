// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IArena} from "../interfaces/IArena.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {HANDLE_BYTES} from "../interfaces/IRules.sol";
import {IVenues} from "../interfaces/IVenues.sol";
import {Page} from "../interfaces/Types.sol";
import {Directory} from "./Directory.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";

/// @title Who sits where in a chunk, and which seats win
library Seating {
    /// @dev Part of a draw: its handles from the seat `start` on, as lanes.
    struct Drawn {
        uint256 start;
        uint256 width;
        bytes handles;
    }

    /// @dev Bits 0, 2, 4 and so on: each battle's player one.
    uint256 private constant FIRST_SEATS = type(uint256).max / 3;

    /// @notice Up to `count` seats of a complete draw, from the even seat `start` on. `count` must be even.
    function read(
        IMatchmaker matchmaker,
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) internal view returns (Drawn memory drawn) {
        if (matchmaker.DRAW_VERSION() == 1) return _readMatches(matchmaker, day, venue, start, count);
        (drawn.handles, drawn.width) = matchmaker.seatsFrom(day, venue, start, count);
        drawn.start = start;
    }

    function write(Drawn memory drawn) internal returns (Page memory) {
        return Pages.write(drawn.handles, drawn.start, drawn.start + drawn.handles.length / drawn.width);
    }

    /// @notice What `write` was given.
    function restore(Page storage page) internal view returns (Drawn memory drawn) {
        drawn.handles = Pages.read(page.code);
        (drawn.start, drawn.width) = (page.start, drawn.handles.length / (page.end - page.start));
    }

    /// @notice Reverts unless `handles` are the draw's players from the seat `start` on, all of which `drawn` must have.
    function check(Drawn memory drawn, uint256 start, bytes memory handles) internal pure {
        (bytes memory seated, uint256 width, uint256 offset) = (drawn.handles, drawn.width, start - drawn.start);
        unchecked {
            for ((uint256 seat, uint256 seats) = (0, handles.length / HANDLE_BYTES); seat < seats; ++seat) {
                if (Lanes.get(handles, HANDLE_BYTES, seat) != Lanes.get(seated, width, offset + seat))
                    revert IArena.WrongPlayers((start + seat) / 2);
            }
        }
    }

    /// @notice A bit for each seat that wins. Whatever the rules say, a seat that withheld its move loses, its opponent
    /// wins unless that withheld too, and a bye wins.
    function winners(uint256 seats, uint256 firstWins, uint256 withheld) internal pure returns (uint256 won) {
        won = (firstWins & FIRST_SEATS) | ((~firstWins & FIRST_SEATS) << 1);
        uint256 opponents = ((withheld & FIRST_SEATS) << 1) | ((withheld >> 1) & FIRST_SEATS);
        won = (won | opponents) & ~withheld;
        if (seats % 2 == 1) won |= 1 << (seats - 1);
        return won & ~(type(uint256).max << seats);
    }

    /// @dev A Matchmaker of version 1 gives ids alone.
    function _readMatches(
        IMatchmaker matchmaker,
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) private view returns (Drawn memory) {
        IMatchmaker.Matchup[] memory matchups = matchmaker.matchesFrom(day, venue, start / 2, count / 2);
        (bool hasBye, uint256 bye) = matchmaker.byeOf(day, venue);
        uint256 seats = Math.min(count, 2 * matchups.length + (hasBye ? 1 : 0));
        (IVenues stadium, bytes memory handles) = (IVenues(matchmaker.stadium()), new bytes(seats * HANDLE_BYTES));
        for (uint256 seat = 0; seat < seats; ++seat) {
            uint256 handle = bye;
            if (seat / 2 < matchups.length)
                handle = seat % 2 == 0 ? matchups[seat / 2].playerOne : matchups[seat / 2].playerTwo;
            if (handle >= Directory.SMALL_ID_LIMIT) (, handle) = stadium.handleOf(handle);
            Lanes.set(handles, HANDLE_BYTES, seat, handle);
        }
        return Drawn(start, HANDLE_BYTES, handles);
    }
}
