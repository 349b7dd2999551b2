// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Order, Rule} from "../../../contracts/interfaces/Types.sol";
import {Broken, VM, World} from "./World.sol";

uint256 constant OWNERS = 3;

/// @notice What the invariants are about, and so what a test must see the handler do.
enum Sight {
    StrangerWaitsForImport,
    ImportEndedByLock,
    ImportEndedByCall,
    GateRefuses,
    GateFails,
    EntryAdmitted,
    LeftPastBrokenGate,
    LockedAndRequested,
    AdvancedEach,
    OwnersPartlyFrozen,
    RequestWaitsForOwners,
    OwnerChangedWhileFreezing,
    OwnerChangedBeforeDraw,
    OwnerlessFrozen,
    DrawnApart,
    DrawnWithUnavoidable,
    DrawnWithoutOwners,
    RepairedInStorage,
    KeptInPages,
    RecomputedByChoice
}

/// @notice The handlers' own account of what the calls that succeeded must mean.
/// @dev A set of players is a mask over `_pool`.
abstract contract Ledger is World {
    struct Terms {
        Rule rule;
        Order order;
        bool apart;
    }

    /// @param owned What `_owned` said of each player when their owner was frozen.
    struct Ghost {
        Terms terms;
        uint256 roster;
        bytes32 commitment;
        uint256 ownersFrozen;
        uint256[OWNERS] owned;
        bytes32 ownersCommitment;
        uint256 requests;
        uint256 requestId;
        bool answered;
        uint256 word;
        bytes32 result;
    }

    /// @dev The least, so that freezing, drawing and reopening take several calls, with others in between.
    uint256 internal constant WORK = 400_000;
    uint256 internal constant POOL = 40;
    uint256 internal constant EVERYONE = 2 ** POOL - 1;

    /// @notice A bit for each Sight.
    uint256 public seen;

    uint256[] internal _pool;
    mapping(uint256 id => uint256) internal _bitOf;
    uint256[VENUES] internal _standing;
    /// @dev The players of each holder, or of each group. The others are burnt, or in no group.
    uint256[OWNERS] internal _owned;
    address[OWNERS] internal _ownerAddresses;
    uint256 internal _queued;
    bool internal _importing;
    Terms internal _terms = Terms(Rule.Uniform, Order.Stored, true);
    uint256 internal _daysLocked;
    uint256 internal _lockedAt;
    IStadium.Phase internal _phase;
    mapping(uint256 day => Ghost[VENUES]) internal _ghosts;
    uint256 internal _time = 1;
    uint256 internal _block = 1;

    constructor() {
        _pool = [uint256(0), 1, 255, 65_535, 65_536, 2 ** 17 - 1, 2 ** 17, type(uint256).max];
        while (_pool.length < POOL) _pool.push(_pool.length * 256);
        for (uint256 i = 0; i < POOL; ++i) _bitOf[_pool[i]] = 1 << i;
    }

    function _see(Sight sight, bool happened) internal {
        if (happened) seen |= 1 << uint8(sight);
    }

    function _try(address caller, address target, bytes memory call) internal returns (bool succeeded) {
        VM.prank(caller);
        // solhint-disable-next-line avoid-low-level-calls
        (succeeded, ) = target.call(call);
    }

    /// @dev Starts a new block, and spreads the fuzzer's favourite numbers over all bits.
    function _tick(uint256 seed) internal returns (uint256) {
        VM.roll(++_block);
        _wait(12);
        return uint256(keccak256(abi.encode(seed, _block)));
    }

    function _wait(uint256 duration) internal {
        _time += duration;
        VM.warp(_time);
    }

    function _remove(uint256 players) internal {
        for (uint8 venue = 0; venue < VENUES; ++venue) _standing[venue] &= ~players;
    }

    function _role(uint256 seed) internal view returns (address) {
        return [OPERATOR, OPERATOR, _game, _game, HOLDER, HOLDER, BUYER, STRANGER][seed % 8];
    }

    function _ids(uint256 players) internal view returns (uint256[] memory ids) {
        ids = new uint256[](_count(players));
        for ((uint256 i, uint256 found) = (0, 0); found < ids.length; ++i)
            if ((players >> i) & 1 == 1) ids[found++] = _pool[i];
    }

    function _setOf(uint256[] memory ids) internal view returns (uint256 players) {
        for (uint256 i = 0; i < ids.length; ++i) {
            uint256 bit = _bitOf[ids[i]];
            require(bit != 0 && players & bit == 0, Broken("a list has each player once, and nobody else"));
            players |= bit;
        }
    }

    function _isFrozen(uint256 day, uint8 venue) internal view returns (bool frozen) {
        (frozen, , ) = _stadium.lockedRoster(day, venue);
    }

    function _keepsApart(Ghost storage ghost) internal view returns (bool) {
        return ghost.terms.apart && _count(ghost.roster) >= 2;
    }

    function _lacksOwners(Ghost storage ghost) internal view returns (bool) {
        return _keepsApart(ghost) && ghost.ownersFrozen < _count(ghost.roster);
    }

    /// @dev OWNERS for a player who has none.
    function _ownerIn(uint256[OWNERS] storage owned, uint256 id) internal view returns (uint256 owner) {
        while (owner < OWNERS && owned[owner] & _bitOf[id] == 0) ++owner;
    }

    function _count(uint256 players) internal pure returns (uint256 count) {
        for (; players != 0; players &= players - 1) ++count;
    }
}
