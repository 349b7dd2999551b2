// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Sight} from "./Ledger.sol";
import {Meddler} from "./Meddler.sol";
import {Witness} from "./Witness.sol";
import {Broken} from "./World.sol";

/// @notice Takes the steps of a day, allowed or not, in any role.
abstract contract Handler is Meddler, Witness {
    /// @notice One random step of any day, in its turn or not.
    function blunder(uint256 seed) external {
        seed = _tick(seed);
        (uint256 day, uint8 venue) = ((seed >> 8) % (_daysLocked + 1), uint8((seed >> 16) % VENUES));
        (uint256 kind, address caller) = (uint8(seed) % 10, _role(seed >> 24));
        uint256 work = WORK + ((seed >> 32) % 2) * WORK;
        if (kind == 0) _lock(caller);
        else if (kind == 1) _lockAndRequest(caller, day, 2 * work);
        else if (kind == 2) _freeze(caller, venue);
        else if (kind == 3) _freezeOwners(caller, day, venue, work);
        else if (kind == 4) _request(caller, day, venue);
        else if (kind == 5) _freezeAndRequest(caller, day, venue, work, (seed >> 40) % 2 == 0);
        else if (kind == 6) _deliver(venue == 0 ? _coordinator : caller, day, venue, seed);
        else if (kind == 7) _advance(caller, day, venue, work);
        else if (kind == 8) _advanceEach(caller, day, venue, work);
        else _reopen(caller);
    }

    /// @notice The next step that a keeper would take. Every other day it lets time out, and draws afterwards.
    function keep(uint256 seed) external {
        seed = _tick(seed);
        if (_phase == IStadium.Phase.Open) {
            if (_daysLocked != 0 && _drawOn(_daysLocked - 1, seed)) return;
            _wait(12 hours);
            if (_daysLocked % 2 == 0 && seed % 3 == 0) return _lockAndRequest(STRANGER, _daysLocked, 4 * WORK);
            _lock(STRANGER);
            if (_importing && _time >= _stadium.status().dueAt) _lock(OPERATOR);
            return;
        }
        uint256 day = _daysLocked - 1;
        for (uint8 venue = 0; venue < VENUES; ++venue) if (!_isFrozen(day, venue)) return _freeze(STRANGER, venue);
        if (day % 2 == 0 && _drawOn(day, seed)) return;
        if (day % 2 == 0) _must(_game, abi.encodeWithSignature("setAnswer(uint8)", 1));
        else _wait(TIMEOUT / 2);
        _reopen(STRANGER);
    }

    /// @dev Takes a step in each venue. None may fail, whatever the gate and the tokens have come to.
    function _drawOn(uint256 day, uint256 seed) private returns (bool hadWork) {
        uint256 work = seed % 4 == 0 ? 2 * WORK : WORK;
        if (_canAdvance(day, 0) && _canAdvance(day, 1)) return _advanceEach(STRANGER, day, 0, work);
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            Ghost storage ghost = _ghosts[day][venue];
            if (ghost.result != 0) continue;
            if (_lacksOwners(ghost)) _freezeOwners(STRANGER, day, venue, work);
            else if (ghost.requests == 0) _request(STRANGER, day, venue);
            else if (!ghost.answered) _deliver(_coordinator, day, venue, seed);
            else _advance(STRANGER, day, venue, work);
            hadWork = true;
        }
    }

    function _lock(address caller) private {
        bool foretold = _stadium.canLock(caller);
        _see(Sight.StrangerWaitsForImport, _importing && caller != OPERATOR && _time >= _stadium.status().dueAt);
        require(
            foretold == _step(caller, address(_stadium), abi.encodeCall(IStadium.lock, ())),
            Broken("canLock is true")
        );
    }

    function _lockAndRequest(address caller, uint256 day, uint256 work) private {
        bool allowed = day == _daysLocked && _stadium.canLock(caller);
        if (!_step(caller, address(_stadium), abi.encodeCall(IStadium.lockAndRequestWords, (day, work)))) return;
        require(allowed, Broken("the short way locks only the day that is named, for one who may"));
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            Ghost storage ghost = _ghosts[day][venue];
            require(
                _isFrozen(day, venue) && ghost.requests == (_count(ghost.roster) < 2 ? 0 : 1),
                Broken("the short way does all or nothing")
            );
        }
        _see(Sight.LockedAndRequested, true);
    }

    function _freeze(address caller, uint8 venue) private {
        _step(caller, address(_stadium), abi.encodeCall(IStadium.freeze, (venue, WORK)));
    }

    function _freezeOwners(address caller, uint256 day, uint8 venue, uint256 work) private {
        Ghost storage ghost = _ghosts[day][venue];
        (bool allowed, uint256 before) = (_lacksOwners(ghost) && _isFrozen(day, venue), ghost.ownersFrozen);
        bytes memory call = abi.encodeCall(IMatchmaker.freezeOwners, (day, venue, work));
        require(
            allowed == _step(caller, address(_matchmaker), call) && allowed == ghost.ownersFrozen > before,
            Broken("anyone can freeze more owners while some are left")
        );
        _see(Sight.OwnersPartlyFrozen, allowed && _lacksOwners(ghost));
    }

    function _request(address caller, uint256 day, uint8 venue) private {
        Ghost storage ghost = _ghosts[day][venue];
        _see(Sight.RequestWaitsForOwners, _lacksOwners(ghost) && _isFrozen(day, venue));
        _step(caller, address(_matchmaker), abi.encodeCall(IMatchmaker.requestWord, (day, venue)));
    }

    function _freezeAndRequest(address caller, uint256 day, uint8 venue, uint256 work, bool rosterToo) private {
        bytes4 selector =
            rosterToo ? IMatchmaker.freezeAndRequestWord.selector : IMatchmaker.freezeOwnersAndRequestWord.selector;
        _step(caller, address(_matchmaker), abi.encodeWithSelector(selector, day, venue, work));
    }

    function _deliver(address caller, uint256 day, uint8 venue, uint256 word) private {
        Ghost storage ghost = _ghosts[day][venue];
        uint256[] memory words = new uint256[](1);
        words[0] = word;
        bytes memory call = abi.encodeWithSignature("rawFulfillRandomWords(uint256,uint256[])", ghost.requestId, words);
        if (_try(caller, address(_matchmaker), call) && caller == _coordinator && !ghost.answered)
            (ghost.answered, ghost.word) = (true, word);
    }

    function _advance(address caller, uint256 day, uint8 venue, uint256 work) private {
        bool allowed = _canAdvance(day, venue);
        require(
            allowed == _step(caller, address(_matchmaker), abi.encodeCall(IMatchmaker.advance, (day, venue, work))),
            Broken("anyone can advance a draw that has its word")
        );
    }

    function _advanceEach(address caller, uint256 day, uint8 first, uint256 work) private returns (bool allowed) {
        uint8[] memory venues = new uint8[](VENUES);
        (venues[0], venues[1]) = (first, 1 - first);
        allowed = _canAdvance(day, 0) && _canAdvance(day, 1);
        bytes memory call = abi.encodeCall(IMatchmaker.advanceEach, (day, venues, work));
        require(allowed == _step(caller, address(_matchmaker), call), Broken("draws advance together if each can"));
        _see(Sight.AdvancedEach, allowed);
    }

    function _reopen(address caller) private {
        bool foretold = _stadium.canReopen();
        bytes memory call = abi.encodeCall(IStadium.reopen, (WORK));
        require(foretold == _try(caller, address(_stadium), call), Broken("canReopen is true"));
        if (!foretold) return;
        _phase = _stadium.status().phase;
        // In which order the queue is applied is the Stadium's choice. All of it is applied before it opens.
        for (uint256 i = 0; i < POOL; ++i) {
            if ((_queued >> i) & 1 == 0) continue;
            (bool enrolled, ) = _stadium.venueOf(_pool[i]);
            if (!enrolled || _phase == IStadium.Phase.Open) _remove(1 << i);
        }
        if (_phase == IStadium.Phase.Open) _queued = 0;
    }

    function _canAdvance(uint256 day, uint8 venue) private view returns (bool) {
        Ghost storage ghost = _ghosts[day][venue];
        if (day >= _daysLocked || ghost.result != 0) return false;
        return ghost.answered || (_count(ghost.roster) < 2 && _isFrozen(day, venue));
    }
}
