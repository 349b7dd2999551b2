// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice The classic draw as somebody else might write it: the four published events, and nothing else of ours.
/// The caller is its oracle, decides how rolls and matches are spread over transactions, and may cheat.
contract ForeignDraw {
    struct Draw {
        uint256 day;
        uint8 venue;
        uint256[] list;
        uint256 x;
        uint256 remaining;
        uint256 unannounced;
    }

    /// @notice So many rolls of a request's draw, and then so many of its matches.
    struct Step {
        uint256 requestId;
        uint256 rolls;
        uint256 matches;
    }

    uint256 private constant A = 0xd1342543de82ef95;
    uint256 private constant C = 1442695040888963407;
    uint256 private constant M = 2 ** 64;

    mapping(uint256 requestId => Draw) private _draws;
    uint256 private _battles;

    event RequestSent(uint256 requestId);
    event RequestFulfilled(uint256 requestId, uint256[] randomWords);
    event NextRandomNumber(uint256 next, uint256 current, uint256 m, uint256 a);
    event MatchupCreated(uint256 dayIndex, uint8 venue, uint256 playerOne, uint256 playerTwo, bytes32 battleId);

    function request(uint256 requestId, uint256 day, uint8 venue, uint256[] calldata roster) external {
        _draws[requestId] = Draw(day, venue, roster, 0, roster.length, roster.length / 2);
        emit RequestSent(requestId);
    }

    function fulfill(uint256 requestId, uint256[] calldata words) external {
        _draws[requestId].x = words[0];
        emit RequestFulfilled(requestId, words);
    }

    function advance(Step[] calldata steps) external {
        for (uint256 i = 0; i < steps.length; ++i) {
            Draw storage draw = _draws[steps[i].requestId];
            for (uint256 n = 0; n < steps[i].rolls; ++n) _roll(draw);
            for (uint256 n = 0; n < steps[i].matches; ++n) _announce(draw);
        }
    }

    function swap(uint256 requestId, uint256 one, uint256 other) external {
        _swap(_draws[requestId].list, one, other);
    }

    function _roll(Draw storage draw) private {
        uint256 next = (A * (draw.x % M) + C) % M;
        emit NextRandomNumber(next, draw.x, M, A);
        draw.x = next;
        _swap(draw.list, next % draw.remaining, draw.remaining - 1);
        --draw.remaining;
    }

    function _announce(Draw storage draw) private {
        uint256 seat = 2 * --draw.unannounced;
        emit MatchupCreated(draw.day, draw.venue, draw.list[seat], draw.list[seat + 1], bytes32(++_battles));
    }

    function _swap(uint256[] storage list, uint256 one, uint256 other) private {
        (list[one], list[other]) = (list[other], list[one]);
    }
}
