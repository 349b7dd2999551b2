// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "./IMatchmaker.sol";
import {IVenues} from "./IVenues.sol";
import {Page, RosterShape} from "./Types.sol";

/// @notice The day's cycle: players come and go, the day is locked, its rosters are frozen and drawn, it reopens.
/// @dev The operator is the contract's `owner()`.
interface IStadium is IVenues {
    enum Phase {
        Open,
        Locked,
        /// @dev The day is over, and its queued removals are partly applied.
        Reopening
    }

    /// @notice Everything that is chosen at deployment. None of it can change, except who the operator is.
    /// @param matchmaker The one Matchmaker, which must already name this Stadium.
    /// @param token An ERC-721 whose owners act for their tokens, or zero: then the operator and the game act.
    /// @param game An IGame that the reopening waits for, or zero. It may be an IGate too.
    /// @param firstLockTime When the first day falls due. Later days fall due whole periods after it.
    /// @param minOpenWindow How long the Stadium stays open at least, whoever wants to lock it.
    /// @param timeout How long after a lock anyone can reopen, whatever became of the draws and the game.
    /// The rosters have to be frozen first, which anyone can do.
    struct Config {
        address operator;
        address matchmaker;
        address token;
        address game;
        string[] venueNames;
        uint64 firstDay;
        uint40 firstLockTime;
        uint32 period;
        uint32 minOpenWindow;
        uint32 timeout;
    }

    /// @param day The day that is locked or, while open, the one that will be.
    /// @param dueAt From when anyone may lock that day.
    /// @param importing Whether the operator may still act for the token's owners.
    struct Status {
        Phase phase;
        uint72 day;
        uint48 dueAt;
        uint48 openedAt;
        bool importing;
    }

    /// @notice The record of a day that has been locked. Times end in `At`, block numbers in `In`.
    /// @param settingsVersion The Matchmaker's settings at the lock, which hold for all of the day's draws.
    /// @param reopenedIn Zero until the Stadium has reopened.
    /// @param timedOut Whether the reopening began after the time-out.
    struct Day {
        uint48 dueAt;
        uint48 lockedAt;
        uint48 lockedIn;
        uint48 reopenedIn;
        uint32 settingsVersion;
        bool timedOut;
    }

    event ImportFinished();
    event Locked(uint256 indexed day, address by, uint256 dueAt, uint32 settingsVersion);
    /// @notice The next groups of a roster: for each, its number (2 bytes) and which handles are in (32 bytes).
    /// @param arrivals The number of the venue's last arrival before the lock, which is in the block `lastArrivalIn`.
    event RosterFrozen(
        uint256 indexed day,
        uint8 indexed venue,
        uint256 start,
        bytes groups,
        bytes32 commitment,
        uint256 arrivals,
        uint256 lastArrivalIn
    );
    /// @notice The ids of one group's players, 32 bytes each, for groups whose handles are not the ids themselves.
    event LargeIdsFrozen(uint256 indexed day, uint8 indexed venue, uint256 group, bytes ids);
    event ReopeningBegun(uint256 indexed day, bool timedOut);
    event Reopened(uint256 indexed day, uint256 nextDueAt);

    error MatchmakerNamesAnotherStadium(address matchmaker);
    error TokenHasNoCode(address token);
    error PeriodOutOfRange(uint256 period, uint256 max);
    error OpenWindowOutOfRange(uint256 window, uint256 period);
    error TimeoutOutOfRange(uint256 timeout, uint256 min, uint256 max);
    error NotOperatorOrGame(address caller);
    error NoPlayers();
    error NotGame(address caller);
    error NotTokenOwner(uint256 id, address caller);
    error OperatorIsNeeded();
    error NotImporting();
    error ImportNotFinished();
    error NamesNeedNoToken();
    error NoToken();
    error TokenStillExists(uint256 id);
    error TokenCheckRanOutOfGas(uint256 id);
    error NotOpen(uint256 day);
    error NotLocked();
    error NotTheOpenDay(uint256 given, uint256 open);
    error DayNotLocked(uint256 day);
    error OpenWindowNotOver(uint256 until);
    error NotDueYet(uint256 dueAt);
    error NoSuchPositions(uint256 start, uint256 end);
    error RosterAlreadyFrozen(uint8 venue);
    error RosterNotFrozen(uint8 venue);
    error DrawPending(uint8 venue, uint256 timesOutAt);
    error BattlesPending(uint256 timesOutAt);

    /// @notice Puts players who are in no venue into one. Ids in ascending order cost least.
    function enroll(uint8 venue, uint256[] calldata ids) external;

    /// @notice Enrols players who have only a name. The id is the name's keccak256, so it cannot be relabelled.
    function enrollNames(uint8 venue, string[] calldata names) external;

    /// @notice Puts enrolled players into `venue`, wherever they stand now.
    function move(uint8 venue, uint256[] calldata ids) external;

    function unenroll(uint256[] calldata ids) external;

    /// @notice Ends, for good, the operator's power to act for the token's owners. The operator's lock ends it too.
    /// @dev Whoever controls the token can still act for any player, and whoever controls the game can queue removals.
    function finishImport() external;

    /// @notice Removes players at the next reopening. For the game and, where there is no token, the operator.
    /// @dev Works in every phase and passes over ids that are in no venue, so that a settlement cannot fail here.
    function queueRemovals(uint256[] calldata ids) external;

    /// @notice Lets anyone remove tokens that no longer exist: at the reopening if locked, else at once.
    function evict(uint256[] calldata ids) external;

    /// @notice Closes the rosters and fixes the day's settings, at the same cost for any number of players.
    /// @dev During the import only the operator may, however long the day has been due.
    function lock() external;

    /// @notice `lock`, then for each venue `freeze` and the request for its word, in one transaction.
    /// @dev Reverts unless all of that succeeds, which includes `work` sufficing for each roster.
    /// @param day The open day, so that a late transaction cannot lock the next.
    function lockAndRequestWords(uint256 day, uint256 work) external;

    /// @notice Copies more of a locked venue's roster to where it stays for good. Anyone may call it.
    /// @param work About the gas to spend, 400,000 or more.
    function freeze(uint8 venue, uint256 work) external returns (bool frozen);

    /// @notice Applies the queued removals and opens the next day. Anyone may call it.
    /// @dev Needs every roster frozen, and either the time-out or complete draws and the game's consent.
    /// @param work About the gas to spend, 400,000 or more. If removals are left over, call again.
    function reopen(uint256 work) external returns (bool open);

    function matchmaker() external view returns (IMatchmaker);

    /// @notice The ERC-721 whose owners act for their tokens, or zero.
    function token() external view returns (address);

    /// @notice The IGame that a reopening waits for, or zero.
    function game() external view returns (address);

    function status() external view returns (Status memory);

    /// @notice Whether `lock` would succeed for `caller`.
    function canLock(address caller) external view returns (bool);

    /// @notice Whether `reopen` would succeed.
    function canReopen() external view returns (bool);

    function dayRecord(uint256 day) external view returns (Day memory);

    /// @return frozen Whether the roster is whole. Until then `shape` describes the part that is frozen.
    function lockedRoster(
        uint256 day,
        uint8 venue
    ) external view returns (bool frozen, RosterShape memory shape, uint32 settingsVersion);

    /// @notice The hash of a frozen roster, as docs/algorithm.md defines it.
    function commitmentOf(uint256 day, uint8 venue) external view returns (bytes32);

    /// @notice Up to `count` ids of a frozen roster, from position `start`, in the order that the draw starts from.
    function lockedPlayers(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (uint256[] memory ids);

    /// @notice As `lockedPlayers`, but their handles.
    function lockedHandles(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (uint256[] memory handles);

    /// @notice For the Matchmaker: the handles at positions `start` to `end` - 1, each of the roster's `widthOf` bytes.
    /// @dev Reverts unless there are such positions, and they are frozen.
    function lockedLanes(uint256 day, uint8 venue, uint256 start, uint256 end) external view returns (bytes memory);

    /// @notice Where a frozen roster is stored, and the blocks that hold its logs.
    /// @dev A roster that fits in a slot has one page, whose `code` is zero.
    function rosterPages(uint256 day, uint8 venue) external view returns (Page[] memory);
}
