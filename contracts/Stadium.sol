// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {ERC165Checker} from "@openzeppelin/contracts/utils/introspection/ERC165Checker.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Created} from "./Created.sol";
import {IGame} from "./interfaces/IGame.sol";
import {IGate} from "./interfaces/IGate.sol";
import {IMatchmaker} from "./interfaces/IMatchmaker.sol";
import {IStadium} from "./interfaces/IStadium.sol";
import {Page, RosterShape} from "./interfaces/Types.sol";
import {Blocks} from "./libraries/Blocks.sol";
import {Directory} from "./libraries/Directory.sol";
import {FrozenRoster} from "./libraries/FrozenRoster.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Work} from "./libraries/Work.sol";
import {Venues} from "./Venues.sol";

/// @title Who may change the rosters, and when
/// @notice The operator can lock a day before it is due, and act for players where there is no token or during the
/// import. It cannot change a locked roster, cut the open window short, or keep the Stadium from reopening.
/// @dev Every call to another contract is static, but for `lockAndRequestWords` to the Matchmaker. The day is locked by
/// then, and it does nothing that a stranger could not.
contract Stadium is IStadium, Created, Venues, Ownable2Step {
    using Directory for Directory.Data;
    using FrozenRoster for FrozenRoster.Data;

    /// @dev What keeps a locked Stadium from reopening.
    enum Obstacle {
        None,
        Roster,
        Draw,
        Battles
    }

    uint256 public constant MIN_TIMEOUT = 1 hours;
    uint256 public constant MAX_TIMEOUT = 30 days;
    uint256 public constant MAX_PERIOD = 366 days;

    IMatchmaker public immutable matchmaker;
    address public immutable token;
    address public immutable game;
    uint64 public immutable firstDay;
    uint32 public immutable period;
    uint32 public immutable minOpenWindow;
    uint32 public immutable timeout;

    /// @notice The block before which this contract has no logs.
    uint48 public immutable deployedIn;

    Status private _status;
    mapping(uint256 day => Day) private _days;
    mapping(uint256 day => mapping(uint8 venue => FrozenRoster.Data)) private _rosters;

    modifier whileOpen() {
        require(_status.phase == Phase.Open, NotOpen(_status.day));
        _;
    }

    /// @param config With no Matchmaker it is blank, and the creator gives `(Config, address gate)`. A gate of zero
    /// there, as without a creator, means the game if that is an IGate.
    constructor(Config memory config) Venues(_real(config).venueNames) Ownable(_real(config).operator) {
        gate = _gateOf(config);
        config = _real(config);
        require(
            IMatchmaker(config.matchmaker).stadium() == address(this),
            MatchmakerNamesAnotherStadium(config.matchmaker)
        );
        require(config.token == address(0) || config.token.code.length != 0, TokenHasNoCode(config.token));
        require(config.period != 0 && config.period <= MAX_PERIOD, PeriodOutOfRange(config.period, MAX_PERIOD));
        require(
            config.minOpenWindow != 0 && config.minOpenWindow <= config.period,
            OpenWindowOutOfRange(config.minOpenWindow, config.period)
        );
        require(
            config.timeout >= MIN_TIMEOUT && config.timeout <= MAX_TIMEOUT,
            TimeoutOutOfRange(config.timeout, MIN_TIMEOUT, MAX_TIMEOUT)
        );

        matchmaker = IMatchmaker(config.matchmaker);
        token = config.token;
        game = config.game;
        firstDay = config.firstDay;
        period = config.period;
        minOpenWindow = config.minOpenWindow;
        timeout = config.timeout;
        deployedIn = Blocks.number();

        _open(config.firstDay, config.firstLockTime);
        _status.importing = _hasToken();
    }

    // Players

    /// @inheritdoc IStadium
    function enroll(uint8 venue, uint256[] calldata ids) external whileOpen {
        _checkActsFor(ids);
        _enroll(venue, ids);
    }

    /// @inheritdoc IStadium
    function enrollNames(uint8 venue, string[] calldata names) external whileOpen {
        require(!_hasToken(), NamesNeedNoToken());
        _checkOperatorOrGame();
        _enroll(venue, _bindNames(names));
    }

    /// @inheritdoc IStadium
    function move(uint8 venue, uint256[] calldata ids) external whileOpen {
        _checkActsFor(ids);
        _move(venue, ids);
    }

    /// @inheritdoc IStadium
    function unenroll(uint256[] calldata ids) external whileOpen {
        _checkActsFor(ids);
        _leave(ids);
    }

    /// @inheritdoc IStadium
    function finishImport() external onlyOwner {
        require(_status.importing, NotImporting());
        _finishImport();
    }

    /// @inheritdoc IStadium
    function queueRemovals(uint256[] calldata ids) external {
        if (_hasToken()) require(msg.sender == game, NotGame(msg.sender));
        else _checkOperatorOrGame();
        _queueRemovals(ids);
    }

    /// @inheritdoc IStadium
    function evict(uint256[] calldata ids) external {
        require(_hasToken(), NoToken());
        for (uint256 i = 0; i < ids.length; ++i) require(_ownerOf(ids[i]) == address(0), TokenStillExists(ids[i]));
        if (_status.phase == Phase.Locked) _queueRemovals(ids);
        else _leave(ids);
    }

    // The day

    /// @inheritdoc IStadium
    function lock() public whileOpen {
        require(block.timestamp >= _openUntil(), OpenWindowNotOver(_openUntil()));
        require(_mayLockNow(msg.sender), NotDueYet(_status.dueAt));
        if (_status.importing) {
            require(msg.sender == owner(), ImportNotFinished());
            _finishImport();
        }

        _status.phase = Phase.Locked;
        Day memory record;
        record.dueAt = _status.dueAt;
        record.lockedAt = uint48(block.timestamp);
        record.lockedIn = Blocks.number();
        record.settingsVersion = matchmaker.settingsVersion();
        _days[_status.day] = record;
        emit Locked(_status.day, msg.sender, record.dueAt, record.settingsVersion);
    }

    /// @inheritdoc IStadium
    function lockAndRequestWords(uint256 day, uint256 work) external {
        require(day == _status.day, NotTheOpenDay(day, _status.day));
        lock();
        for (uint8 venue = 0; venue < venueCount; ++venue) {
            uint256 size = _members[venue].size;
            if (size != 0) _freeze(day, venue, work);
            if (size >= 2) matchmaker.freezeOwnersAndRequestWord(day, venue, work);
        }
    }

    /// @inheritdoc IStadium
    function freeze(uint8 venue, uint256 work) external returns (bool frozen) {
        require(_status.phase == Phase.Locked, NotLocked());
        _venue(venue);
        uint256 day = _status.day;
        require(!_isFrozen(day, venue), RosterAlreadyFrozen(venue));
        return _freeze(day, venue, work);
    }

    /// @inheritdoc IStadium
    function reopen(uint256 work) external returns (bool open) {
        require(_status.phase != Phase.Open, NotLocked());
        work = Work.afterCall(work);
        if (_status.phase == Phase.Locked) {
            _beginReopening();
            open = _applyRemovals(Math.saturatingSub(work, venueCount * Work.CHECK_VENUE), 0);
        } else {
            open = _applyRemovals(work, 1);
        }
        if (open) _finishReopening();
    }

    /// @notice Always reverts: without an operator, a retired key hash could never be replaced.
    function renounceOwnership() public pure override {
        revert OperatorIsNeeded();
    }

    // Readers

    /// @inheritdoc IStadium
    function status() external view returns (Status memory) {
        return _status;
    }

    /// @inheritdoc IStadium
    function canLock(address caller) external view returns (bool) {
        if (_status.importing && caller != owner()) return false;
        return _status.phase == Phase.Open && block.timestamp >= _openUntil() && _mayLockNow(caller);
    }

    /// @inheritdoc IStadium
    function canReopen() external view returns (bool) {
        if (_status.phase != Phase.Locked) return _status.phase == Phase.Reopening;
        (Obstacle obstacle, ) = _obstacleToReopening();
        return obstacle == Obstacle.None;
    }

    /// @inheritdoc IStadium
    function dayRecord(uint256 day) external view returns (Day memory record) {
        record = _days[day];
        require(record.lockedAt != 0, DayNotLocked(day));
    }

    /// @inheritdoc IStadium
    function lockedRoster(
        uint256 day,
        uint8 venue
    ) external view returns (bool frozen, RosterShape memory shape, uint32 settingsVersion) {
        _checkLocked(day, venue);
        return (_isFrozen(day, venue), _rosters[day][venue].shapeOf(), _days[day].settingsVersion);
    }

    /// @inheritdoc IStadium
    function commitmentOf(uint256 day, uint8 venue) external view returns (bytes32) {
        return _frozenRoster(day, venue).commitment();
    }

    /// @inheritdoc IStadium
    function lockedPlayers(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (uint256[] memory ids) {
        ids = lockedHandles(day, venue, start, count);
        for (uint256 i = 0; i < ids.length; ++i) ids[i] = _directory.idOf(ids[i]);
    }

    /// @inheritdoc IStadium
    function lockedHandles(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) public view returns (uint256[] memory handles) {
        FrozenRoster.Data storage roster = _frozenRoster(day, venue);
        handles = new uint256[](Math.min(count, Math.saturatingSub(roster.shapeOf().size, start)));
        if (handles.length == 0) return handles;
        (bytes memory lanes, uint256 width) = roster.lanesAt(start, start + handles.length);
        for (uint256 i = 0; i < handles.length; ++i) handles[i] = Lanes.get(lanes, width, i);
    }

    /// @inheritdoc IStadium
    function lockedLanes(uint256 day, uint8 venue, uint256 start, uint256 end) external view returns (bytes memory) {
        (bytes memory lanes, ) = _rosters[day][venue].lanesAt(start, end);
        Lanes.answerWith(lanes);
    }

    /// @inheritdoc IStadium
    function rosterPages(uint256 day, uint8 venue) external view returns (Page[] memory) {
        return _frozenRoster(day, venue).allPages();
    }

    // Internals

    function _freeze(uint256 day, uint8 venue, uint256 work) private returns (bool frozen) {
        return _rosters[day][venue].extend(_members[venue], _directory, day, venue, Work.afterCall(work));
    }

    function _beginReopening() private {
        (Obstacle obstacle, uint8 venue) = _obstacleToReopening();
        require(obstacle != Obstacle.Roster, RosterNotFrozen(venue));
        require(obstacle != Obstacle.Draw, DrawPending(venue, _timesOutAt()));
        require(obstacle != Obstacle.Battles, BattlesPending(_timesOutAt()));

        bool timedOut = block.timestamp >= _timesOutAt();
        _status.phase = Phase.Reopening;
        _days[_status.day].timedOut = timedOut;
        emit ReopeningBegun(_status.day, timedOut);
    }

    function _finishReopening() private {
        uint72 day = _status.day;
        Day storage record = _days[day];
        record.reopenedIn = Blocks.number();
        // A day uses up its due time, unless it was locked over a period early: else a run of early locks could
        // push the moment at which anyone may lock as far off as the operator liked.
        bool usedUp = record.dueAt <= record.lockedAt + period;
        _open(day + 1, usedUp ? record.dueAt + period : record.dueAt);
        emit Reopened(day, _status.dueAt);
    }

    /// @dev Skips the periods that have passed, or would end inside the open window.
    function _open(uint72 day, uint256 dueAt) private {
        uint256 earliest = block.timestamp + minOpenWindow;
        if (dueAt < earliest) dueAt += Math.ceilDiv(earliest - dueAt, period) * period;
        _status = Status({
            phase: Phase.Open,
            day: day,
            dueAt: uint48(dueAt),
            openedAt: uint48(block.timestamp),
            importing: false
        });
    }

    function _finishImport() private {
        _status.importing = false;
        emit ImportFinished();
    }

    function _real(Config memory config) private view returns (Config memory) {
        return config.matchmaker == address(0) ? abi.decode(_argumentsFromCreator(), (Config)) : config;
    }

    function _gateOf(Config memory config) private view returns (address named) {
        if (config.matchmaker == address(0)) (config, named) = abi.decode(_argumentsFromCreator(), (Config, address));
        require(named == address(0) || named.code.length != 0, GateHasNoCode(named));
        if (named == address(0) && ERC165Checker.supportsInterface(config.game, type(IGate).interfaceId))
            named = config.game;
    }

    function _checkActsFor(uint256[] calldata ids) private view {
        // Else anyone could fill the logs with arrivals of nobody.
        require(ids.length != 0, NoPlayers());
        if (!_hasToken()) return _checkOperatorOrGame();
        if (_status.importing && msg.sender == owner()) return;
        for (uint256 i = 0; i < ids.length; ++i)
            require(_ownerOf(ids[i]) == msg.sender, NotTokenOwner(ids[i], msg.sender));
    }

    function _checkOperatorOrGame() private view {
        require(msg.sender == owner() || msg.sender == game, NotOperatorOrGame(msg.sender));
    }

    /// @dev Zero for a token that does not exist, for which ERC-721 has `ownerOf` revert. A call that is starved of
    /// gas fails too, and must not get a live token evicted; unlike a revert, it leaves only a few 64ths of the gas.
    function _ownerOf(uint256 id) private view returns (address) {
        uint256 gasBefore = gasleft();
        try IERC721(token).ownerOf(id) returns (address tokenOwner) {
            return tokenOwner;
        } catch {
            require(gasleft() > gasBefore / 2, TokenCheckRanOutOfGas(id));
            return address(0);
        }
    }

    function _obstacleToReopening() private view returns (Obstacle, uint8) {
        uint256 day = _status.day;
        bool timedOut = block.timestamp >= _timesOutAt();
        for (uint8 venue = 0; venue < venueCount; ++venue) {
            // Even after the time-out, since a late word must still find the roster that was locked.
            if (!_isFrozen(day, venue)) return (Obstacle.Roster, venue);
            if (!timedOut && !matchmaker.isComplete(day, venue)) return (Obstacle.Draw, venue);
        }
        return (timedOut || _battlesDone(day) ? Obstacle.None : Obstacle.Battles, 0);
    }

    function _battlesDone(uint256 day) private view returns (bool) {
        if (game == address(0)) return true;
        (bool answered, bytes memory answer) = game.staticcall(abi.encodeCall(IGame.battlesDone, (day)));
        return answered && answer.length == 32 && uint256(bytes32(answer)) == 1;
    }

    function _frozenRoster(uint256 day, uint8 venue) private view returns (FrozenRoster.Data storage) {
        _checkLocked(day, venue);
        require(_isFrozen(day, venue), RosterNotFrozen(venue));
        return _rosters[day][venue];
    }

    function _checkLocked(uint256 day, uint8 venue) private view {
        require(_days[day].lockedAt != 0, DayNotLocked(day));
        _venue(venue);
    }

    /// @dev For a day that has been locked. The Stadium leaves the phase Locked only with every roster frozen.
    function _isFrozen(uint256 day, uint8 venue) private view returns (bool) {
        if (_rosters[day][venue].isShort()) return true;
        bool isLockedNow = _status.phase == Phase.Locked && day == _status.day;
        return !isLockedNow || _rosters[day][venue].paged.size == _members[venue].size;
    }

    function _mayLockNow(address caller) private view returns (bool) {
        return block.timestamp >= _status.dueAt || caller == owner();
    }

    function _openUntil() private view returns (uint256) {
        return uint256(_status.openedAt) + minOpenWindow;
    }

    function _timesOutAt() private view returns (uint256) {
        return uint256(_days[_status.day].lockedAt) + timeout;
    }

    function _hasToken() private view returns (bool) {
        return token != address(0);
    }
}
