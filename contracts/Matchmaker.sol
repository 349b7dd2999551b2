// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "./interfaces/IMatchmaker.sol";
import {IStadium} from "./interfaces/IStadium.sol";
import {EventLevel, RosterShape, Rule, VrfSettings, Word} from "./interfaces/Types.sol";
import {Draw} from "./libraries/Draw.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Work} from "./libraries/Work.sol";
import {WordConsumer} from "./WordConsumer.sol";

/// @title The daily draw
/// @notice The operator's one power here is `configure`, which reaches no day that is already locked.
contract Matchmaker is IMatchmaker, WordConsumer {
    using Draw for Draw.Data;

    struct Settings {
        Rule rule;
        EventLevel level;
        VrfSettings vrf;
    }

    /// @notice The version of the draw: its rules, its commitment and its logs, in this contract and its Stadium.
    uint256 public constant DRAW_VERSION = 1;

    IStadium private immutable _stadium;

    /// @inheritdoc IMatchmaker
    uint32 public settingsVersion;

    /// @dev Numbered from 1, and each written once. A day takes the latest at its lock.
    mapping(uint32 version => Settings) private _settings;
    mapping(uint256 day => mapping(uint8 venue => Draw.Data)) private _draws;

    /// @param stadium_ Where the Stadium is about to be deployed. Its constructor checks that the two name each other.
    constructor(
        address stadium_,
        address coordinator_,
        Rule rule,
        EventLevel level,
        VrfSettings memory vrf
    ) WordConsumer(coordinator_) {
        _stadium = IStadium(stadium_);
        _configure(rule, level, vrf);
    }

    /// @inheritdoc IMatchmaker
    function configure(Rule rule, EventLevel level, VrfSettings calldata vrf) external {
        require(msg.sender == Ownable(address(_stadium)).owner(), NotOperator(msg.sender));
        _configure(rule, level, vrf);
    }

    /// @inheritdoc IMatchmaker
    function requestWord(uint256 day, uint8 venue) external returns (uint256 requestId) {
        return _requestFor(day, venue);
    }

    /// @inheritdoc IMatchmaker
    function freezeAndRequestWord(uint256 day, uint8 venue, uint256 work) external returns (uint256 requestId) {
        _stadium.freeze(venue, work);
        return _requestFor(day, venue);
    }

    /// @inheritdoc IMatchmaker
    function advance(uint256 day, uint8 venue, uint256 work) external returns (bool complete) {
        Draw.Data storage draw = _draws[day][venue];
        require(!draw.progress.complete, DrawAlreadyComplete(day, venue));
        (RosterShape memory roster, Settings storage locked) = _frozenRoster(day, venue);
        Word memory word = _wordOf(_subject(day, venue));
        // With fewer than two players every word gives the same result.
        require(word.answeredIn != 0 || roster.size < 2, DrawNeedsWord(day, venue));

        Draw.Inputs memory inputs = Draw.Inputs({
            stadium: _stadium,
            day: day,
            venue: venue,
            roster: roster,
            word: word.value,
            rule: locked.rule,
            level: locked.level
        });
        return draw.advance(inputs, Work.afterCall(work));
    }

    /// @inheritdoc IMatchmaker
    function stadium() external view returns (address) {
        return address(_stadium);
    }

    /// @inheritdoc IMatchmaker
    function settings(uint32 version) external view returns (Rule rule, EventLevel level, VrfSettings memory vrf) {
        require(version != 0 && version <= settingsVersion, NoSuchSettings(version));
        Settings storage stored = _settings[version];
        return (stored.rule, stored.level, stored.vrf);
    }

    /// @inheritdoc IMatchmaker
    function wordOf(uint256 day, uint8 venue) external view returns (Word memory) {
        return _wordOf(_subject(day, venue));
    }

    /// @inheritdoc IMatchmaker
    function progressOf(uint256 day, uint8 venue) external view returns (Progress memory) {
        return _draws[day][venue].progress;
    }

    /// @inheritdoc IMatchmaker
    function isComplete(uint256 day, uint8 venue) external view returns (bool) {
        return _draws[day][venue].progress.complete;
    }

    /// @inheritdoc IMatchmaker
    function history(uint8 venue, uint256 firstDay, uint256 count) external view returns (Outline[] memory outlines) {
        outlines = new Outline[](count);
        for (uint256 i = 0; i < count; ++i) outlines[i] = _outline(firstDay + i, venue);
    }

    /// @inheritdoc IMatchmaker
    function matchCount(uint256 day, uint8 venue) external view returns (uint256) {
        (, Progress memory progress) = _completed(day, venue);
        return progress.size / 2;
    }

    /// @inheritdoc IMatchmaker
    function matchAt(uint256 day, uint8 venue, uint256 index) external view returns (Matchup memory) {
        (Draw.Data storage draw, Progress memory progress) = _completed(day, venue);
        require(index < progress.size / 2, NoSuchMatch(index, progress.size / 2));
        uint256[] memory players = _seated(draw, progress, 2 * index, 2);
        return _matchup(day, venue, players[0], players[1]);
    }

    /// @inheritdoc IMatchmaker
    function matchesFrom(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (Matchup[] memory matchups) {
        (Draw.Data storage draw, Progress memory progress) = _completed(day, venue);
        if (start >= progress.size / 2) return matchups;
        matchups = new Matchup[](Math.min(count, progress.size / 2 - start));
        uint256[] memory players = _seated(draw, progress, 2 * start, 2 * matchups.length);
        for (uint256 i = 0; i < matchups.length; ++i)
            matchups[i] = _matchup(day, venue, players[2 * i], players[2 * i + 1]);
    }

    /// @inheritdoc IMatchmaker
    function opponentOf(
        uint256 day,
        uint8 venue,
        uint256 id
    ) external view returns (bool matched, uint256 opponent, uint256 matchIndex) {
        (Draw.Data storage draw, Progress memory progress) = _completed(day, venue);
        (bool known, uint256 handle) = _stadium.handleOf(id);
        require(known && handle >> (8 * progress.width) == 0, PlayerNotInDraw(id));
        (bool found, uint256 seat) = Lanes.indexOf(draw.handlesAt(progress, 0, progress.size), progress.width, handle);
        require(found, PlayerNotInDraw(id));

        uint256 otherSeat = seat ^ 1;
        if (otherSeat == progress.size) return (false, 0, 0);
        return (true, _seated(draw, progress, otherSeat, 1)[0], seat / 2);
    }

    /// @inheritdoc IMatchmaker
    function byeOf(uint256 day, uint8 venue) external view returns (bool hasBye, uint256 player) {
        (Draw.Data storage draw, Progress memory progress) = _completed(day, venue);
        hasBye = progress.size % 2 == 1;
        if (hasBye) player = _seated(draw, progress, progress.size - 1, 1)[0];
    }

    function _configure(Rule rule, EventLevel level, VrfSettings memory vrf) private {
        _checkSettings(vrf);
        _settings[++settingsVersion] = Settings({rule: rule, level: level, vrf: vrf});
        emit Configured(settingsVersion, rule, level, vrf);
    }

    function _requestFor(uint256 day, uint8 venue) private returns (uint256 requestId) {
        // A venue of fewer than two may be complete without a word. Nobody may then spend the subscription on one.
        require(!_draws[day][venue].progress.complete, DrawAlreadyComplete(day, venue));
        (, Settings storage locked) = _frozenRoster(day, venue);
        requestId = _requestWord(_subject(day, venue), locked.vrf);
        emit WordRequested(day, venue, requestId);
    }

    function _frozenRoster(uint256 day, uint8 venue) private view returns (RosterShape memory, Settings storage) {
        (bool frozen, RosterShape memory roster, uint32 version) = _stadium.lockedRoster(day, venue);
        require(frozen, DrawNeedsFrozenRoster(day, venue));
        return (roster, _settings[version]);
    }

    function _outline(uint256 day, uint8 venue) private view returns (Outline memory) {
        (, RosterShape memory roster, ) = _stadium.lockedRoster(day, venue);
        Word memory word = _wordOf(_subject(day, venue));
        Progress storage progress = _draws[day][venue].progress;
        return
            Outline({
                record: _stadium.dayRecord(day),
                size: roster.size,
                requestedIn: word.requestedIn,
                answeredIn: word.answeredIn,
                completedIn: progress.complete ? progress.announcedIn : 0
            });
    }

    function _completed(
        uint256 day,
        uint8 venue
    ) private view returns (Draw.Data storage draw, Progress memory progress) {
        draw = _draws[day][venue];
        progress = draw.progress;
        require(progress.complete, DrawNotComplete(day, venue));
    }

    /// @dev The ids at `count` positions of the shuffled list, from `firstSeat` on.
    function _seated(
        Draw.Data storage draw,
        Progress memory progress,
        uint256 firstSeat,
        uint256 count
    ) private view returns (uint256[] memory players) {
        (bytes memory ids, uint256 width) = draw.idsAt(progress, _stadium, firstSeat, firstSeat + count);
        players = new uint256[](count);
        for (uint256 i = 0; i < count; ++i) players[i] = Lanes.get(ids, width, i);
    }

    function _matchup(uint256 day, uint8 venue, uint256 one, uint256 two) private pure returns (Matchup memory) {
        return Matchup({playerOne: one, playerTwo: two, battleId: keccak256(abi.encode(day, venue, one, two))});
    }

    function _subject(uint256 day, uint8 venue) private pure returns (bytes32) {
        return keccak256(abi.encode(day, venue));
    }
}
