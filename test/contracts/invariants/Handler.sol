// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {IVenues} from "../../../contracts/interfaces/IVenues.sol";
import {EventLevel, Rule} from "../../../contracts/interfaces/Types.sol";
import {Broken, IVm, VM, World} from "./World.sol";

/// @notice Makes calls, allowed or not, in any role, and keeps its own account of what those that succeed must mean.
/// @dev A set of players is a mask over `_pool`.
abstract contract Handler is World {
    struct Ghost {
        uint256 roster;
        uint256 requests;
        uint256 requestId;
        bool answered;
        uint256 word;
        bytes32 commitment;
        bytes32 result;
    }

    /// @dev The least, so that freezing, drawing and reopening take several calls, with others in between.
    uint256 internal constant WORK = 400_000;
    uint256 internal constant POOL = 40;
    uint256 private constant EVERYONE = 2 ** POOL - 1;

    uint256[] internal _pool;
    uint256[VENUES] internal _standing;
    uint256 internal _queued;
    uint256 internal _daysLocked;
    uint256 internal _lockedAt;
    IStadium.Phase internal _phase;
    mapping(uint256 day => Ghost[VENUES]) internal _ghosts;
    uint256 internal _requestsTaken;
    uint256 internal _time = 1;
    uint256 internal _block = 1;

    constructor() {
        _pool = [uint256(0), 1, 255, 65_535, 65_536, 2 ** 17 - 1, 2 ** 17, type(uint256).max];
        while (_pool.length < POOL) _pool.push(_pool.length * 256);
        if (_token != address(0)) _must(_token, abi.encodeWithSignature("mint(address,uint256[])", HOLDER, _pool));
        _standing[0] = EVERYONE;
        VM.prank(OPERATOR);
        _stadium.enroll(0, _pool);
    }

    /// @notice One random change of a roster, a token or a setting.
    function meddle(uint256 seed) external {
        seed = _tick(seed);
        uint8 venue = uint8((seed >> 8) % VENUES);
        uint256 enrolled = _standing[0] | _standing[1];
        uint256 players = (seed >> 64) & (seed >> 104) & (seed >> 144) & EVERYONE;
        // Mostly players for whom the call can succeed.
        if ((seed >> 16) % 4 != 0) players = seed % 8 == 0 ? (seed >> 64) & EVERYONE & ~enrolled : players & enrolled;
        address caller = _role(seed >> 24);

        if (seed % 8 < 3) _place(caller, seed % 8, venue, players);
        else if (seed % 8 == 3) _queue(caller, players);
        else if (seed % 8 == 4) _trade(caller, (seed >> 32) % POOL, venue == 0);
        else if (seed % 8 == 5) _try(caller, address(_stadium), abi.encodeCall(IVenues.packLargeIds, (WORK)));
        else if (seed % 8 == 6) _try(caller, _game, abi.encodeWithSignature("setAnswer(uint8)", (seed >> 32) % 3));
        else {
            bytes memory call = abi.encodeCall(IMatchmaker.configure, (Rule(venue), EventLevel(players % 3), _vrf));
            _try(caller, address(_matchmaker), call);
        }
    }

    /// @notice One random step of any day, in its turn or not.
    function blunder(uint256 seed) external {
        seed = _tick(seed);
        (uint256 day, uint8 venue) = ((seed >> 8) % (_daysLocked + 1), uint8((seed >> 16) % VENUES));
        address caller = _role(seed >> 24);
        if (seed % 6 == 0) _lock(caller);
        else if (seed % 6 == 1) _freeze(caller, venue);
        else if (seed % 6 == 2) _request(caller, day, venue);
        else if (seed % 6 == 3) _deliver(venue == 0 ? _coordinator : caller, day, venue, seed);
        else if (seed % 6 == 4) _advance(caller, day, venue, WORK + ((seed >> 32) % 2) * WORK);
        else _reopen(caller);
    }

    /// @notice The next step that a keeper would take. Every other day it lets time out, and draws afterwards.
    function keep(uint256 seed) external {
        seed = _tick(seed);
        if (_phase == IStadium.Phase.Open) {
            if (_daysLocked != 0 && _drawOn(_daysLocked - 1, seed)) return;
            _wait(6 hours);
            return _lock(STRANGER);
        }
        uint256 day = _daysLocked - 1;
        for (uint8 venue = 0; venue < VENUES; ++venue) if (!_isFrozen(day, venue)) return _freeze(STRANGER, venue);
        if (day % 2 == 0 && _drawOn(day, seed)) return;
        if (day % 2 == 0) _must(_game, abi.encodeWithSignature("setAnswer(uint8)", 1));
        else _wait(TIMEOUT / 2);
        _reopen(STRANGER);
    }

    function _drawOn(uint256 day, uint256 word) private returns (bool hadWork) {
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            if (_matchmaker.isComplete(day, venue)) continue;
            if (_ghosts[day][venue].requests == 0) _request(STRANGER, day, venue);
            else if (!_ghosts[day][venue].answered) _deliver(_coordinator, day, venue, word);
            else _advance(STRANGER, day, venue, WORK);
            return true;
        }
    }

    /// @param kind 0 enrols, 1 moves and 2 removes.
    function _place(address caller, uint256 kind, uint8 venue, uint256 players) private {
        bytes memory call =
            kind == 2
                ? abi.encodeCall(IStadium.unenroll, (_ids(players)))
                : abi.encodeWithSelector(
                    kind == 0 ? IStadium.enroll.selector : IStadium.move.selector,
                    venue,
                    _ids(players)
                );
        if (!_try(caller, address(_stadium), call)) return;
        require(_phase == IStadium.Phase.Open, Broken("players come and go only while open"));
        if (kind != 0) _remove(players);
        if (kind != 2) _standing[venue] |= players;
    }

    function _queue(address caller, uint256 players) private {
        if (_try(caller, address(_stadium), abi.encodeCall(IStadium.queueRemovals, (_ids(players)))))
            _queued |= players & (_standing[0] | _standing[1]);
    }

    function _trade(address caller, uint256 index, bool burn) private {
        if (_token == address(0)) return;
        string memory transfer = "transferFrom(address,address,uint256)";
        if (burn) _try(HOLDER, _token, abi.encodeWithSignature("burn(uint256)", _pool[index]));
        else _try(HOLDER, _token, abi.encodeWithSignature(transfer, HOLDER, BUYER, _pool[index]));

        if (!_try(caller, address(_stadium), abi.encodeCall(IStadium.evict, (_ids(1 << index))))) return;
        if (_phase == IStadium.Phase.Locked) _queued |= (1 << index) & (_standing[0] | _standing[1]);
        else _remove(1 << index);
    }

    function _lock(address caller) private {
        bool foretold = _stadium.canLock(caller);
        require(
            foretold == _try(caller, address(_stadium), abi.encodeCall(IStadium.lock, ())),
            Broken("canLock is true")
        );
        if (!foretold) return;
        for (uint8 venue = 0; venue < VENUES; ++venue) _ghosts[_daysLocked][venue].roster = _standing[venue];
        (_phase, _lockedAt) = (IStadium.Phase.Locked, _time);
        ++_daysLocked;
    }

    function _freeze(address caller, uint8 venue) private {
        if (!_try(caller, address(_stadium), abi.encodeCall(IStadium.freeze, (venue, WORK)))) return;
        uint256 day = _daysLocked - 1;
        Ghost storage ghost = _ghosts[day][venue];
        if (ghost.commitment == 0 && _isFrozen(day, venue)) ghost.commitment = _stadium.commitmentOf(day, venue);
    }

    function _request(address caller, uint256 day, uint8 venue) private {
        VM.recordLogs();
        if (!_try(caller, address(_matchmaker), abi.encodeCall(IMatchmaker.requestWord, (day, venue)))) return;
        require(_isFrozen(day, venue), Broken("the roster is frozen before the request"));
        ++_ghosts[day][venue].requests;
        IVm.Log[] memory logs = VM.getRecordedLogs();
        for (uint256 i = 0; i < logs.length; ++i) {
            // The coordinator's one log here is RandomWordsRequested, whose data begins with the request's id.
            if (logs[i].emitter != _coordinator) continue;
            _ghosts[day][venue].requestId = uint256(bytes32(logs[i].data));
            ++_requestsTaken;
        }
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
        if (!_try(caller, address(_matchmaker), abi.encodeCall(IMatchmaker.advance, (day, venue, work)))) return;
        Ghost storage ghost = _ghosts[day][venue];
        if (ghost.result == 0 && _matchmaker.isComplete(day, venue)) ghost.result = _resultOf(day, venue);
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

    function _remove(uint256 players) private {
        for (uint8 venue = 0; venue < VENUES; ++venue) _standing[venue] &= ~players;
    }

    function _try(address caller, address target, bytes memory call) private returns (bool succeeded) {
        VM.prank(caller);
        // solhint-disable-next-line avoid-low-level-calls
        (succeeded, ) = target.call(call);
    }

    /// @dev Starts a new block, and spreads the fuzzer's favourite numbers over all bits.
    function _tick(uint256 seed) private returns (uint256) {
        VM.roll(++_block);
        _wait(12);
        return uint256(keccak256(abi.encode(seed, _block)));
    }

    function _wait(uint256 duration) private {
        _time += duration;
        VM.warp(_time);
    }

    function _role(uint256 seed) private view returns (address) {
        return [OPERATOR, OPERATOR, _game, _game, HOLDER, HOLDER, BUYER, STRANGER][seed % 8];
    }

    function _ids(uint256 players) private view returns (uint256[] memory ids) {
        ids = new uint256[](_count(players));
        for ((uint256 i, uint256 found) = (0, 0); found < ids.length; ++i)
            if ((players >> i) & 1 == 1) ids[found++] = _pool[i];
    }

    function _count(uint256 players) internal pure returns (uint256 count) {
        for (; players != 0; players &= players - 1) ++count;
    }

    function _isFrozen(uint256 day, uint8 venue) internal view returns (bool frozen) {
        (frozen, , ) = _stadium.lockedRoster(day, venue);
    }

    function _resultOf(uint256 day, uint8 venue) internal view returns (bytes32) {
        (bool hasBye, uint256 bye) = _matchmaker.byeOf(day, venue);
        return keccak256(abi.encode(_matchmaker.matchesFrom(day, venue, 0, POOL), hasBye, bye));
    }
}
