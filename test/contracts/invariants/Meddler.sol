// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {IVenues} from "../../../contracts/interfaces/IVenues.sol";
import {EventLevel, Order, Rule} from "../../../contracts/interfaces/Types.sol";
import {Ledger, OWNERS, Sight} from "./Ledger.sol";
import {Broken} from "./World.sol";

/// @notice Changes rosters, owners, the gate and the settings, allowed or not, in any role.
abstract contract Meddler is Ledger {
    /// @dev As in Groups.
    struct Assignment {
        string name;
        uint256[] ids;
    }

    string[OWNERS + 1] private _groupNames = ["Reds", "Blues", "Greens", ""];

    constructor() {
        // The first has just over half, so that trades take them to either side of it.
        _owned = [uint256(2 ** 22 - 1) << 18, uint256(2 ** 12 - 1) << 6, 2 ** 6 - 1];
        _importing = _token != address(0);
        for (uint256 owner = 0; owner < OWNERS; ++owner) {
            address holder = [HOLDER, BUYER, STRANGER][owner];
            if (_importing)
                _must(_token, abi.encodeWithSignature("mint(address,uint256[])", holder, _ids(_owned[owner])));
            else _assign(OPERATOR, _owned[owner], owner);
            _ownerAddresses[owner] =
                _importing ? holder : address(uint160(uint256(keccak256(bytes(_groupNames[owner])))));
        }
        _enter(OPERATOR, false, 0, EVERYONE);
    }

    /// @notice One random change of a roster, an owner, the gate or a setting.
    function meddle(uint256 seed) external {
        seed = _tick(seed);
        (uint256 kind, uint8 venue, address caller) = (
            uint8(seed) % 16,
            uint8((seed >> 8) % VENUES),
            _role(seed >> 24)
        );
        uint256 players = (seed >> 64) & (kind < 3 ? EVERYONE : (seed >> 104) & (seed >> 144) & EVERYONE);
        // Mostly players for whom the call can succeed.
        if (kind < 7 && (seed >> 16) % 4 != 0) players &= _actsFor(caller) & (kind < 3 ? ~_enrolled() : _enrolled());

        if (kind < 5) _enter(caller, kind >= 3, venue, players);
        else if (kind < 7) _leave(caller, players);
        else if (kind == 7) _queue(caller, players);
        else if (kind < 10) _changeOwners(caller, players, (seed >> 32) % (OWNERS + 1));
        else if (kind < 12) _gate.set((seed >> 32) % 3 == 0, (seed >> 40) & (seed >> 184) & (seed >> 200));
        else if (kind < 14) _configure(caller, seed >> 32);
        else if (kind == 14) _try(caller, _game, abi.encodeWithSignature("setAnswer(uint8)", (seed >> 32) % 3));
        else if (venue == 0) _try(caller, address(_stadium), abi.encodeCall(IVenues.packLargeIds, (WORK)));
        else _finishImport(caller);
    }

    function _enter(address caller, bool moving, uint8 venue, uint256 players) private {
        bool allowed = _mayChange(caller, players) && players & (moving ? ~_enrolled() : _enrolled()) == 0;
        bool admitted = allowed && _admits(venue, players);
        bytes4 selector = moving ? IStadium.move.selector : IStadium.enroll.selector;
        require(
            admitted == _try(caller, address(_stadium), abi.encodeWithSelector(selector, venue, _ids(players))),
            Broken("those enter who may and whom the gate admits, and nobody else")
        );
        _see(_gate.isBroken() ? Sight.GateFails : Sight.GateRefuses, allowed && !admitted);
        if (!admitted) return;
        _see(Sight.EntryAdmitted, _daysLocked != 0);
        _remove(players);
        _standing[venue] |= players;
    }

    function _leave(address caller, uint256 players) private {
        bool allowed = _mayChange(caller, players) && players & ~_enrolled() == 0;
        require(
            allowed == _try(caller, address(_stadium), abi.encodeCall(IStadium.unenroll, (_ids(players)))),
            Broken("those leave who may, whatever the gate does")
        );
        _see(Sight.LeftPastBrokenGate, allowed && _gate.isBroken());
        if (allowed) _remove(players);
    }

    function _queue(address caller, uint256 players) private {
        bool allowed = caller == _game || (caller == OPERATOR && _token == address(0));
        require(
            allowed == _try(caller, address(_stadium), abi.encodeCall(IStadium.queueRemovals, (_ids(players)))),
            Broken("removals are queued in any phase, whatever the gate does")
        );
        if (allowed) _queued |= players & _enrolled();
    }

    /// @param owner OWNERS burns the tokens, or takes the players out of their groups.
    function _changeOwners(address caller, uint256 players, uint256 owner) private {
        if (_token != address(0)) _trade(players, owner);
        else if (!_assign(caller, players, owner)) return;
        // A burnt token stays burnt.
        uint256 gained = _token == address(0) ? players : players & _living();
        for (uint256 i = 0; i < OWNERS; ++i) _owned[i] = i == owner ? _owned[i] | gained : _owned[i] & ~players;
        // Some of the burnt stay, to be drawn.
        if (_token != address(0) && players % 2 == 0) _evict(caller, owner == OWNERS ? players : players & ~_living());
    }

    function _trade(uint256 players, uint256 buyer) private {
        uint256[] memory ids = _ids(players & _living());
        for (uint256 i = 0; i < ids.length; ++i) {
            address seller = _ownerAddresses[_ownerIn(_owned, ids[i])];
            string memory transfer = "transferFrom(address,address,uint256)";
            bytes memory call =
                buyer == OWNERS
                    ? abi.encodeWithSignature("burn(uint256)", ids[i])
                    : abi.encodeWithSignature(transfer, seller, _ownerAddresses[buyer], ids[i]);
            require(_try(seller, _token, call), Broken("a holder can sell or burn"));
        }
    }

    function _evict(address caller, uint256 burnt) private {
        burnt &= _enrolled();
        require(
            _try(caller, address(_stadium), abi.encodeCall(IStadium.evict, (_ids(burnt)))),
            Broken("anyone evicts the burnt, whatever the gate does")
        );
        if (_phase == IStadium.Phase.Locked) _queued |= burnt;
        else _remove(burnt);
    }

    function _assign(address caller, uint256 players, uint256 group) private returns (bool allowed) {
        Assignment[] memory assignments = new Assignment[](1);
        assignments[0] = Assignment(_groupNames[group], _ids(players));
        allowed = _phase == IStadium.Phase.Open && (caller == OPERATOR || caller == _game);
        require(
            allowed == _try(caller, _owners, abi.encodeWithSignature("assign((string,uint256[])[])", assignments)),
            Broken("the operator and the game assign groups, while open")
        );
    }

    function _configure(address caller, uint256 seed) private {
        // Half of the calls are the operator's, so that a run sees several settings.
        if ((seed >> 40) % 2 == 0) caller = OPERATOR;
        Terms memory terms = _terms;
        terms.rule = Rule(seed % 2);
        EventLevel level = EventLevel((seed >> 8) % 3);
        bytes memory call = abi.encodeCall(IMatchmaker.configure, (terms.rule, level, _vrf));
        if ((seed >> 16) % 4 != 0) {
            (terms.order, terms.apart) = (Order((seed >> 24) % 2), (seed >> 32) % 4 != 0);
            address owners = terms.apart ? _owners : address(0);
            call = abi.encodeCall(IMatchmaker.configureDraw, (terms.rule, level, _vrf, terms.order, owners));
        }
        require((caller == OPERATOR) == _try(caller, address(_matchmaker), call), Broken("the operator configures"));
        if (caller == OPERATOR) _terms = terms;
    }

    function _finishImport(address caller) private {
        bool allowed = _importing && caller == OPERATOR;
        require(
            allowed == _try(caller, address(_stadium), abi.encodeCall(IStadium.finishImport, ())),
            Broken("only the operator ends the import")
        );
        _see(Sight.ImportEndedByCall, allowed);
        if (allowed) _importing = false;
    }

    function _admits(uint8 venue, uint256 players) private view returns (bool) {
        if (_gate.isBroken()) return false;
        uint256[] memory ids = _ids(players);
        for (uint256 i = 0; i < ids.length; ++i) if (!_gate.admits(venue, ids[i])) return false;
        return true;
    }

    function _mayChange(address caller, uint256 players) private view returns (bool) {
        return _phase == IStadium.Phase.Open && players != 0 && players & ~_actsFor(caller) == 0;
    }

    function _actsFor(address caller) private view returns (uint256) {
        if (_token == address(0)) return caller == OPERATOR || caller == _game ? EVERYONE : 0;
        for (uint256 i = 0; i < OWNERS; ++i) if (caller == _ownerAddresses[i]) return _owned[i];
        return _importing && caller == OPERATOR ? EVERYONE : 0;
    }

    function _enrolled() private view returns (uint256) {
        return _standing[0] | _standing[1];
    }

    function _living() private view returns (uint256) {
        return _owned[0] | _owned[1] | _owned[2];
    }
}
