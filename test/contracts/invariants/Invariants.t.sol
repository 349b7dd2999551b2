// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

// Every contract that has bytecode stands in this file, which alone is compiled without the optimizer.

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Word} from "../../../contracts/interfaces/Types.sol";
import {Handler} from "./Handler.sol";
import {Broken, VM, World} from "./World.sol";

/// @notice Holds the contracts against the handler's account.
contract CheckedHandler is Handler {
    mapping(uint256 id => uint256) private _bitOf;

    constructor(bool withToken) World(withToken) {
        for (uint256 i = 0; i < POOL; ++i) _bitOf[_pool[i]] = 1 << i;
    }

    function checkVenues() external view {
        require(_standing[0] & _standing[1] == 0, Broken("a player is in one venue at most"));
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            (uint256[] memory ids, ) = _stadium.playersIn(venue, 0, POOL);
            require(_setOf(ids) == _standing[venue], Broken("a venue holds those who were put there"));
            require(_stadium.venueSize(venue) == ids.length, Broken("a venue's size is its number of players"));
            if (_phase == IStadium.Phase.Locked)
                require(_standing[venue] == _ghosts[_daysLocked - 1][venue].roster, Broken("a locked venue stays"));
        }
    }

    /// @dev Reading every draw costs far more than a call does, and what breaks in one stays broken.
    function checkDrawsNowAndThen() external view {
        if (_block % 20 == 0) checkDraws();
    }

    function checkDraws() public view {
        for (uint256 day = 0; day < _daysLocked; ++day) {
            for (uint8 venue = 0; venue < VENUES; ++venue) {
                _checkRoster(day, venue);
                _checkWord(day, venue);
                _checkResult(day, venue);
            }
        }
    }

    /// @dev The fuzzer throws away what an invariant changes.
    function checkWayOut() external {
        if (_phase == IStadium.Phase.Open) return;
        VM.warp(_lockedAt + TIMEOUT > _time ? _lockedAt + TIMEOUT : _time);
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            if (_isFrozen(_daysLocked - 1, venue)) continue;
            VM.prank(STRANGER);
            _stadium.freeze(venue, 10 * WORK);
        }
        VM.prank(STRANGER);
        require(_stadium.reopen(10 * WORK), Broken("anyone can reopen after the time-out"));
    }

    /// @notice Fails a run that was too shallow to have tested the rest.
    function checkReach() external view {
        (uint256 requested, uint256 inTime, uint256 late) = (0, 0, 0);
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            IMatchmaker.Outline[] memory outlines = _matchmaker.history(venue, 0, _daysLocked);
            for (uint256 day = 0; day < _daysLocked; ++day) {
                IMatchmaker.Outline memory draw = outlines[day];
                if (draw.requestedIn != 0) ++requested;
                if (draw.size < 2 || draw.completedIn == 0 || draw.record.reopenedIn == 0) continue;
                if (!draw.record.timedOut) ++inTime;
                else if (draw.completedIn > draw.record.reopenedIn) ++late;
            }
        }
        require(requested == _requestsTaken, Broken("the coordinator took one request for each draw that asked"));
        require(inTime != 0, Broken("the run completes a day in time"));
        require(late != 0, Broken("the run completes a draw after its day has timed out and reopened"));
    }

    function _checkRoster(uint256 day, uint8 venue) private view {
        if (!_isFrozen(day, venue)) return;
        Ghost storage ghost = _ghosts[day][venue];
        uint256 listed = _setOf(_stadium.lockedPlayers(day, venue, 0, 2 * POOL));
        require(listed == ghost.roster, Broken("a frozen roster is the venue at the lock"));
        require(_stadium.commitmentOf(day, venue) == ghost.commitment, Broken("a commitment never changes"));
    }

    function _checkWord(uint256 day, uint8 venue) private view {
        Ghost storage ghost = _ghosts[day][venue];
        Word memory word = _matchmaker.wordOf(day, venue);
        require(ghost.requests <= 1 && word.requestTag == uint160(ghost.requestId), Broken("a draw has one request"));
        require(
            (word.answeredIn != 0) == ghost.answered && word.value == ghost.word,
            Broken("the word is the coordinator's first answer")
        );
    }

    function _checkResult(uint256 day, uint8 venue) private view {
        Ghost storage ghost = _ghosts[day][venue];
        require(_matchmaker.isComplete(day, venue) == (ghost.result != 0), Broken("a complete draw stays complete"));
        if (ghost.result == 0) return;
        require(ghost.answered || _count(ghost.roster) < 2, Broken("a draw needs its word"));
        require(_resultOf(day, venue) == ghost.result, Broken("a result never changes"));

        IMatchmaker.Matchup[] memory matches = _matchmaker.matchesFrom(day, venue, 0, POOL);
        (bool hasBye, uint256 bye) = _matchmaker.byeOf(day, venue);
        uint256[] memory seated = new uint256[](2 * matches.length + (hasBye ? 1 : 0));
        for (uint256 i = 0; i < matches.length; ++i)
            (seated[2 * i], seated[2 * i + 1]) = (matches[i].playerOne, matches[i].playerTwo);
        if (hasBye) seated[seated.length - 1] = bye;
        require(_setOf(seated) == ghost.roster, Broken("a draw seats exactly the locked players"));
    }

    function _setOf(uint256[] memory ids) private view returns (uint256 players) {
        for (uint256 i = 0; i < ids.length; ++i) {
            uint256 bit = _bitOf[ids[i]];
            require(bit != 0 && players & bit == 0, Broken("a list has each player once, and nobody else"));
            players |= bit;
        }
    }
}

abstract contract Invariants {
    struct Target {
        address handler;
        bytes4[] selectors;
    }

    CheckedHandler internal _handler;

    /// @dev One function, since the fuzzer makes all its runs anew for each.
    function invariantGuaranteesHold() external {
        _handler.checkVenues();
        _handler.checkDrawsNowAndThen();
        _handler.checkWayOut();
    }

    function afterInvariant() external view {
        _handler.checkDraws();
        _handler.checkReach();
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(_handler);
    }

    function targetSelectors() external view returns (Target[] memory targets) {
        targets = new Target[](1);
        targets[0] = Target(address(_handler), new bytes4[](3));
        targets[0].selectors[0] = Handler.meddle.selector;
        targets[0].selectors[1] = Handler.blunder.selector;
        targets[0].selectors[2] = Handler.keep.selector;
    }
}

contract WithoutTokenTest is Invariants {
    function setUp() external {
        _handler = new CheckedHandler(false);
    }
}

contract WithTokenTest is Invariants {
    function setUp() external {
        _handler = new CheckedHandler(true);
    }
}
