// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Order} from "../../../contracts/interfaces/Types.sol";
import {Plain} from "../libraries/Plain.sol";
import {Ledger, OWNERS, Sight} from "./Ledger.sol";
import {Broken, IVm, VM} from "./World.sol";

/// @notice Checks each event of a day as it happens, and enters it in the ledger. One call may bring several.
abstract contract Witness is Ledger {
    uint256 internal _requestsTaken;

    /// @dev What `_owned` was when a draw's first owner was frozen.
    mapping(uint256 day => bytes32[VENUES]) private _ownedAtFirst;

    function _step(address caller, address target, bytes memory call) internal returns (bool succeeded) {
        VM.recordLogs();
        succeeded = _try(caller, target, call);
        IVm.Log[] memory logs = VM.getRecordedLogs();
        uint256 requestId = 0;
        for (uint256 i = 0; succeeded && i < logs.length; ++i) {
            bytes32[] memory topics = logs[i].topics;
            if (logs[i].emitter == _coordinator) {
                // Its one log here is RandomWordsRequested, whose data begins with the request's id.
                requestId = uint256(bytes32(logs[i].data));
                ++_requestsTaken;
            } else if (topics[0] == IStadium.Locked.selector) {
                _onLocked(caller);
            } else if (topics.length == 3) {
                (uint256 day, uint8 venue) = (uint256(topics[1]), uint8(uint256(topics[2])));
                if (topics[0] == IStadium.RosterFrozen.selector) _onRosterFrozen(day, venue);
                else if (topics[0] == IMatchmaker.OwnersFrozen.selector) _onOwnersFrozen(day, venue, logs[i].data);
                else if (topics[0] == IMatchmaker.WordRequested.selector) _onRequested(day, venue, requestId);
                else if (topics[0] == IMatchmaker.DrawCompleted.selector) _onCompleted(day, venue);
            }
        }
    }

    /// @dev The shuffled list, as a game reads it.
    function _seated(uint256 day, uint8 venue) internal view returns (uint256[] memory ids) {
        IMatchmaker.Matchup[] memory matches = _matchmaker.matchesFrom(day, venue, 0, POOL);
        (bool hasBye, uint256 bye) = _matchmaker.byeOf(day, venue);
        ids = new uint256[](2 * matches.length + (hasBye ? 1 : 0));
        for (uint256 i = 0; i < matches.length; ++i)
            (ids[2 * i], ids[2 * i + 1]) = (matches[i].playerOne, matches[i].playerTwo);
        if (hasBye) ids[ids.length - 1] = bye;
    }

    function _onLocked(address caller) private {
        require(!_importing || caller == OPERATOR, Broken("only the operator ends the import"));
        _see(Sight.ImportEndedByLock, _importing);
        for (uint8 venue = 0; venue < VENUES; ++venue) {
            Ghost storage ghost = _ghosts[_daysLocked][venue];
            ghost.roster = _standing[venue];
            ghost.terms = _terms;
        }
        (_phase, _lockedAt, _importing) = (IStadium.Phase.Locked, _time, false);
        ++_daysLocked;
    }

    function _onRosterFrozen(uint256 day, uint8 venue) private {
        Ghost storage ghost = _ghosts[day][venue];
        if (ghost.commitment == 0 && _isFrozen(day, venue)) ghost.commitment = _stadium.commitmentOf(day, venue);
    }

    function _onOwnersFrozen(uint256 day, uint8 venue, bytes memory data) private {
        Ghost storage ghost = _ghosts[day][venue];
        (uint256 start, , bytes memory logged) = abi.decode(data, (uint256, uint256, bytes));
        require(_lacksOwners(ghost) && start == ghost.ownersFrozen, Broken("each owner is frozen once, if at all"));

        uint256[] memory ids = _stadium.lockedPlayers(day, venue, start, logged.length / 20);
        require(keccak256(logged) == keccak256(_noteOwners(ghost, ids)), Broken("the owners are those of the moment"));
        if (start == 0) {
            ghost.ownersCommitment = _matchmaker.apartOf(day, venue).salt;
            _ownedAtFirst[day][venue] = keccak256(abi.encode(_owned));
        }
        ghost.ownersCommitment = keccak256(abi.encode(ghost.ownersCommitment, keccak256(logged)));
        ghost.ownersFrozen += ids.length;
        _see(Sight.OwnerChangedWhileFreezing, _ownedAtFirst[day][venue] != keccak256(abi.encode(_owned)));
    }

    function _noteOwners(Ghost storage ghost, uint256[] memory ids) private returns (bytes memory owners) {
        for (uint256 i = 0; i < ids.length; ++i) {
            uint256 owner = _ownerIn(_owned, ids[i]);
            if (owner != OWNERS) ghost.owned[owner] |= _bitOf[ids[i]];
            _see(Sight.OwnerlessFrozen, owner == OWNERS);
            owners = abi.encodePacked(owners, owner == OWNERS ? address(0) : _ownerAddresses[owner]);
        }
    }

    function _onRequested(uint256 day, uint8 venue, uint256 requestId) private {
        Ghost storage ghost = _ghosts[day][venue];
        require(_isFrozen(day, venue), Broken("the roster is frozen before the request"));
        require(!_lacksOwners(ghost), Broken("all owners are frozen before the request"));
        ++ghost.requests;
        ghost.requestId = requestId;
    }

    function _onCompleted(uint256 day, uint8 venue) private {
        Ghost storage ghost = _ghosts[day][venue];
        require(ghost.result == 0, Broken("a draw completes once"));
        uint256[] memory seated = _seated(day, venue);
        ghost.result = keccak256(abi.encode(seated));
        require(_setOf(seated) == ghost.roster, Broken("a draw seats exactly the locked players"));

        uint256[] memory actual = _withOwners(ghost, seated);
        uint256 inside = Plain.countInside(actual);
        require(inside == Plain.unavoidableInside(actual), Broken("nobody meets their own owner if it can be avoided"));
        require(inside == _matchmaker.apartOf(day, venue).inside, Broken("a draw tells how many matches are inside"));

        uint256[] memory expected = _withOwners(ghost, _stadium.lockedPlayers(day, venue, 0, POOL));
        Plain.shuffle(expected, ghost.terms.rule, ghost.word, expected.length);
        Plain.keepApart(expected, ghost.word);
        require(
            keccak256(abi.encode(actual)) == keccak256(abi.encode(expected)),
            Broken("a result follows from the roster, the frozen owners, the terms at the lock and the word")
        );
        if (seated.length >= 2) _seeDraw(ghost, _matchmaker.progressOf(day, venue), inside);
    }

    function _seeDraw(Ghost storage ghost, IMatchmaker.Progress memory progress, uint256 inside) private {
        bool inStorage = progress.rolled == progress.size;
        require(
            ghost.terms.order == Order.Stored || progress.pageCount == 0,
            Broken("a recomputed order has no pages")
        );
        _see(Sight.KeptInPages, progress.pageCount != 0);
        _see(Sight.RecomputedByChoice, !inStorage && progress.pageCount == 0 && progress.size > 16);
        if (!ghost.terms.apart) return _see(Sight.DrawnWithoutOwners, true);
        _see(inside == 0 ? Sight.DrawnApart : Sight.DrawnWithUnavoidable, true);
        _see(Sight.RepairedInStorage, inStorage);
        _see(Sight.OwnerChangedBeforeDraw, ghost.owned[0] != _owned[0] & ghost.roster);
    }

    /// @dev Entries for Plain: the player's bit, above a number for their frozen owner or else for them alone.
    function _withOwners(Ghost storage ghost, uint256[] memory ids) private view returns (uint256[] memory list) {
        list = new uint256[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            (uint256 bit, uint256 owner) = (_bitOf[ids[i]], _ownerIn(ghost.owned, ids[i]));
            list[i] = (bit << 80) | (owner == OWNERS ? OWNERS + bit : owner);
        }
    }
}
