// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Word} from "../../../contracts/interfaces/Types.sol";
import {Handler} from "./Handler.sol";
import {Sight} from "./Ledger.sol";
import {Meddler} from "./Meddler.sol";
import {Broken, VM, World} from "./World.sol";

/// @notice Holds the contracts against the handler's account.
contract CheckedHandler is Handler {
    // solhint-disable-next-line no-empty-blocks
    constructor(bool withToken) World(withToken) {}

    function checkVenues() external view {
        require(_standing[0] & _standing[1] == 0, Broken("a player is in one venue at most"));
        require(_stadium.status().importing == _importing, Broken("only the operator ends the import, for good"));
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
                _checkOwners(day, venue);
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

    function _checkOwners(uint256 day, uint8 venue) private view {
        Ghost storage ghost = _ghosts[day][venue];
        IMatchmaker.Apart memory apart = _matchmaker.apartOf(day, venue);
        require(
            apart.frozen == ghost.ownersFrozen && apart.commitment == ghost.ownersCommitment,
            Broken("frozen owners never change")
        );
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
        require(keccak256(abi.encode(_seated(day, venue))) == ghost.result, Broken("a result never changes"));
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
        targets[0].selectors[0] = Meddler.meddle.selector;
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

/// @notice The fuzzer forgets each run, so this makes runs like its own and adds up what they came to.
contract ReachTest {
    uint256 private constant MOST_RUNS = 12;
    uint256 private constant DEPTH = 200;
    uint256 private constant ALL = (2 << uint8(type(Sight).max)) - 1;

    error NeverSeen(uint256 sights);

    function testWithToken() external {
        _reach(true, ALL);
    }

    function testWithoutToken() external {
        // Without a token there is no import, whose sights are the first.
        _reach(false, ALL & (ALL << uint8(Sight.GateRefuses)));
    }

    function _reach(bool withToken, uint256 unseen) private {
        for (uint256 run = 0; run < MOST_RUNS && unseen != 0; ++run) {
            CheckedHandler handler = new CheckedHandler(withToken);
            for (uint256 call = 0; call < DEPTH; ++call) {
                uint256 seed = uint256(keccak256(abi.encode(run, call)));
                [handler.meddle, handler.blunder, handler.keep][seed % 3](seed);
            }
            handler.checkVenues();
            handler.checkDraws();
            unseen &= ~handler.seen();
        }
        require(unseen == 0, NeverSeen(unseen));
    }
}
