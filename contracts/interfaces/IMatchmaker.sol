// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IStadium} from "./IStadium.sol";
import {EventLevel, Order, Rule, VrfSettings, Word} from "./Types.sol";

/// @notice Draws each locked venue from one VRF word, and keeps the matches for good. See docs/algorithm.md.
interface IMatchmaker {
    /// @notice How far a draw has come, counted from the back of the list. All zero until its first `advance`.
    /// @param width The bytes of a handle in the order.
    /// @param hasLargeIds Whether some handles have to be looked up in the Stadium.
    /// @param loaded Players copied to the pile in storage, which only calls with little work use.
    /// @param rolled Players drawn in that pile. All of them only once it holds the final order.
    /// @param drawn Players whose place is settled: in that pile, in `pageCount` pages, or announced from a replay.
    /// @param announced Players whose logs have been written.
    /// @param announcedIn The block of the latest `Announcing` event.
    struct Progress {
        uint24 size;
        uint8 width;
        bool hasLargeIds;
        uint24 loaded;
        uint24 rolled;
        uint24 drawn;
        uint24 pageCount;
        uint24 announced;
        uint48 announcedIn;
        bool complete;
    }

    /// @notice A draw's copy of who owns its players, and how far it has kept them apart. All zero if it has none.
    /// @param frozen Players whose owner is copied, from the front of the roster, in `pageCount` pages.
    /// @param frozenIn The block of the latest `OwnersFrozen` event.
    /// @param checked Matches that the repair has passed in storage.
    /// @param partner Where the repair goes on looking for a match to swap with.
    /// @param inside Once the draw is complete, the matches between players of one owner.
    /// @param salt Goes into every owner's tag. Nobody knows it before the first owner is copied.
    /// @param commitment The salt at first. Each `OwnersFrozen` makes it keccak256(commitment, keccak256(owners)).
    struct Apart {
        uint24 frozen;
        uint24 pageCount;
        uint48 frozenIn;
        uint24 checked;
        uint24 partner;
        uint24 inside;
        bytes8 salt;
        bytes32 commitment;
    }

    struct Matchup {
        uint256 playerOne;
        uint256 playerTwo;
        bytes32 battleId;
    }

    /// @notice How one day went in one venue. A block is zero until its step has happened.
    /// @param size The players who are frozen, which is all of them once the word can be requested.
    struct Outline {
        IStadium.Day record;
        uint24 size;
        uint48 requestedIn;
        uint48 answeredIn;
        uint48 completedIn;
    }

    event Configured(uint32 indexed version, Rule rule, EventLevel level, VrfSettings vrf);
    /// @notice Follows each `Configured`, with the rest of that version's settings.
    event DrawConfigured(uint32 indexed version, Order order, address owners);
    /// @notice The owners of the roster's players from position `start` on, 20 bytes each. Zero is none.
    /// @param previousIn The block of the draw's previous such event, or zero.
    event OwnersFrozen(uint256 indexed day, uint8 indexed venue, uint256 start, uint256 previousIn, bytes owners);
    event WordRequested(uint256 indexed day, uint8 indexed venue, uint256 requestId);
    event Shuffled(uint256 indexed day, uint8 indexed venue, uint256 loaded, uint256 rolled, uint256 drawn);
    /// @notice Heads the logs of positions `start` to `end` - 1 of the shuffled list, which follow it without a gap.
    /// @param previousIn The block of the draw's previous such event, or zero, so that nobody has to scan for it.
    event Announcing(uint256 indexed day, uint8 indexed venue, uint256 start, uint256 end, uint256 previousIn);
    event NextRandomNumber(uint256 next, uint256 current, uint256 m, uint256 a);
    event MatchupCreated(uint256 dayIndex, uint8 venue, uint256 playerOne, uint256 playerTwo, bytes32 battleId);
    /// @notice At the level Compact, in place of the matchups: the handles at those positions, `width` bytes each.
    event OrderPacked(uint256 indexed day, uint8 indexed venue, uint8 width, bytes handles);
    event ByeAwarded(uint256 indexed day, uint8 indexed venue, uint256 player);
    /// @notice Comes just before `DrawCompleted`, if the draw keeps owners apart.
    /// @param inside The matches between players of one owner, which none but an owner of over half can have.
    event KeptApart(uint256 indexed day, uint8 indexed venue, uint256 inside);
    event DrawCompleted(uint256 indexed day, uint8 indexed venue, uint256 matchCount);

    error NotOperator(address caller);
    error NoSuchSettings(uint32 version);
    error DrawNeedsFrozenRoster(uint256 day, uint8 venue);
    error OwnersHaveNoCode(address owners);
    error OwnersNotAllowed(address owners);
    error NoOwnersToFreeze(uint256 day, uint8 venue);
    error OwnerCheckRanOutOfGas(uint256 id);
    error DrawNeedsFrozenOwners(uint256 day, uint8 venue);
    error DrawNeedsWord(uint256 day, uint8 venue);
    error DrawAlreadyComplete(uint256 day, uint8 venue);
    error DrawNotComplete(uint256 day, uint8 venue);
    error NoSuchMatch(uint256 index, uint256 matchCount);
    error PlayerNotInDraw(uint256 id);

    /// @notice Sets the terms of days that are not locked yet. Only the Stadium's operator may.
    /// @dev The order and the owners stay as they are.
    function configure(Rule rule, EventLevel level, VrfSettings calldata vrf) external;

    /// @notice As `configure`, with all of the settings.
    /// @param order A draw of up to 16 players is always recomputed. One whose replay would not leave a transaction
    /// room for anything else is always stored.
    /// @param owners An IOwners whose players are kept apart, or zero. Whoever says who belongs together has a say in
    /// who meets, so where there is a token it must be that token, or the one that was named at deployment.
    function configureDraw(Rule rule, EventLevel level, VrfSettings calldata vrf, Order order, address owners) external;

    /// @notice Copies the owners of more of a frozen roster's players, if its draw keeps them apart. Anyone may call it.
    /// @param work About the gas to spend, 400,000 or more.
    function freezeOwners(uint256 day, uint8 venue, uint256 work) external returns (bool frozen);

    /// @notice Asks Chainlink for a word, once the roster and any owners are frozen. Anyone may, once, also after the
    /// day has timed out.
    /// @dev A venue of fewer than two players can be advanced without a word.
    function requestWord(uint256 day, uint8 venue) external returns (uint256 requestId);

    /// @notice `freezeOwners` if any are left, and then `requestWord`. Reverts unless both succeed.
    function freezeOwnersAndRequestWord(uint256 day, uint8 venue, uint256 work) external returns (uint256 requestId);

    /// @notice The Stadium's `freeze` and then `freezeOwnersAndRequestWord`. Reverts unless both succeed.
    function freezeAndRequestWord(uint256 day, uint8 venue, uint256 work) external returns (uint256 requestId);

    /// @notice Takes a draw further, from where the last call left it. Anyone may call it.
    /// @param work About the gas to spend, 400,000 or more. It decides how far this call gets, never the result.
    function advance(uint256 day, uint8 venue, uint256 work) external returns (bool complete);

    /// @notice `advance` for each of these venues, with `work` for each.
    function advanceEach(uint256 day, uint8[] calldata venues, uint256 work) external;

    /// @notice The version of the draw: its rules, its commitments and its logs, in this contract and its Stadium.
    // solhint-disable-next-line func-name-mixedcase
    function DRAW_VERSION() external view returns (uint256);

    function stadium() external view returns (address);

    /// @notice The version that the next lock will take.
    function settingsVersion() external view returns (uint32);

    function settings(uint32 version) external view returns (Rule rule, EventLevel level, VrfSettings memory vrf);

    /// @notice The rest of a version's settings.
    function drawSettings(uint32 version) external view returns (Order order, address owners);

    function apartOf(uint256 day, uint8 venue) external view returns (Apart memory);

    function wordOf(uint256 day, uint8 venue) external view returns (Word memory);

    function progressOf(uint256 day, uint8 venue) external view returns (Progress memory);

    function isComplete(uint256 day, uint8 venue) external view returns (bool);

    /// @notice A venue's `count` days from `firstDay` on, all of which must have been locked.
    /// @dev Lets a verifier look for abandoned draws in few requests. A day takes about 19,000 gas.
    function history(uint8 venue, uint256 firstDay, uint256 count) external view returns (Outline[] memory);

    /// @dev This and the readers below revert until the draw is complete. Where the order is recomputed, each call
    /// that names a player replays the draw once, so read many matches at a time.
    function matchCount(uint256 day, uint8 venue) external view returns (uint256);

    function matchAt(uint256 day, uint8 venue, uint256 index) external view returns (Matchup memory);

    /// @notice Up to `count` matches from match `start` on.
    function matchesFrom(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (Matchup[] memory);

    /// @notice The handles at up to `count` positions of the shuffled list, from `start` on, `width` bytes each.
    function seatsFrom(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (bytes memory handles, uint8 width);

    /// @notice Reverts for a player who was not in the draw. The cost grows with the venue's size.
    /// @return matched False for the player who has the bye; the other two values are then zero.
    function opponentOf(
        uint256 day,
        uint8 venue,
        uint256 id
    ) external view returns (bool matched, uint256 opponent, uint256 matchIndex);

    function byeOf(uint256 day, uint8 venue) external view returns (bool hasBye, uint256 player);
}
