// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Created} from "./Created.sol";
import {DrawReaders} from "./DrawReaders.sol";
import {IMatchmaker} from "./interfaces/IMatchmaker.sol";
import {EventLevel, Order, RosterShape, Rule, VrfSettings, Word} from "./interfaces/Types.sol";
import {Draw} from "./libraries/Draw.sol";
import {DrawInputs} from "./libraries/Replay.sol";
import {Work} from "./libraries/Work.sol";
import {WordConsumer} from "./WordConsumer.sol";

/// @title The daily draw
/// @notice The operator's one power here is to configure, which reaches no day that is already locked.
/// @dev It calls its Stadium and the coordinator, neither of which calls anybody during those calls. Its calls to an
/// IOwners are static.
contract Matchmaker is Created, DrawReaders, WordConsumer {
    using Draw for Draw.Data;

    struct Settings {
        Rule rule;
        EventLevel level;
        Order order;
        address owners;
        VrfSettings vrf;
    }

    /// @dev The same in three slots, where it would take four.
    struct StoredSettings {
        Rule rule;
        EventLevel level;
        Order order;
        address owners;
        uint32 callbackGas;
        uint16 confirmations;
        bool payInNative;
        bytes32 keyHash;
        uint256 subscriptionId;
    }

    /// @dev What a creator gives.
    struct Arguments {
        address stadium;
        address coordinator;
        Settings settings;
    }

    /// @inheritdoc IMatchmaker
    uint256 public constant DRAW_VERSION = 2;

    /// @inheritdoc IMatchmaker
    uint32 public settingsVersion;

    /// @dev Numbered from 1, and each written once. A day takes the latest at its lock.
    mapping(uint32 version => StoredSettings) private _settings;

    /// @param stadium_ Where the Stadium is about to be deployed. Its constructor checks that the two name each other.
    /// Zero is blank: the creator gives `Arguments`.
    constructor(
        address stadium_,
        address coordinator_,
        Rule rule,
        EventLevel level,
        VrfSettings memory vrf
    )
        DrawReaders(stadium_ == address(0) ? _given().stadium : stadium_)
        WordConsumer(stadium_ == address(0) ? _given().coordinator : coordinator_)
    {
        _configure(stadium_ == address(0) ? _given().settings : Settings(rule, level, Order.Stored, address(0), vrf));
    }

    /// @inheritdoc IMatchmaker
    function configure(Rule rule, EventLevel level, VrfSettings memory vrf) external {
        StoredSettings storage latest = _settings[settingsVersion];
        configureDraw(rule, level, vrf, latest.order, latest.owners);
    }

    /// @inheritdoc IMatchmaker
    function configureDraw(Rule rule, EventLevel level, VrfSettings memory vrf, Order order, address owners) public {
        require(msg.sender == Ownable(address(_stadium)).owner(), NotOperator(msg.sender));
        address token = _stadium.token();
        require(
            owners == address(0) || token == address(0) || owners == token || owners == _settings[1].owners,
            OwnersNotAllowed(owners)
        );
        _configure(Settings(rule, level, order, owners, vrf));
    }

    /// @inheritdoc IMatchmaker
    function freezeOwners(uint256 day, uint8 venue, uint256 work) external returns (bool frozen) {
        (DrawInputs memory inputs, ) = _lockedInputs(day, venue);
        require(_lacksOwners(inputs), NoOwnersToFreeze(day, venue));
        _draws[day][venue].freezeOwners(inputs, Work.afterCall(work));
        return !_lacksOwners(inputs);
    }

    /// @inheritdoc IMatchmaker
    function requestWord(uint256 day, uint8 venue) external returns (uint256 requestId) {
        (DrawInputs memory inputs, StoredSettings storage locked) = _lockedInputs(day, venue);
        return _requestFor(inputs, locked);
    }

    /// @inheritdoc IMatchmaker
    function freezeOwnersAndRequestWord(uint256 day, uint8 venue, uint256 work) public returns (uint256 requestId) {
        (DrawInputs memory inputs, StoredSettings storage locked) = _lockedInputs(day, venue);
        if (_lacksOwners(inputs)) _draws[day][venue].freezeOwners(inputs, Work.afterCall(work));
        return _requestFor(inputs, locked);
    }

    /// @inheritdoc IMatchmaker
    function freezeAndRequestWord(uint256 day, uint8 venue, uint256 work) external returns (uint256 requestId) {
        _stadium.freeze(venue, work);
        return freezeOwnersAndRequestWord(day, venue, work);
    }

    /// @inheritdoc IMatchmaker
    function advance(uint256 day, uint8 venue, uint256 work) public returns (bool complete) {
        Progress memory progress = progressOf(day, venue);
        require(!progress.complete, DrawAlreadyComplete(day, venue));
        bool isFirstCall = progress.width == 0;
        _draws[day][venue].advance(progress, _inputsOf(day, venue), Work.afterCall(work));
        // A draw that one replay has announced leaves nothing to store but its block. See `progressOf`.
        bool needsOnlyItsBlock = isFirstCall && progress.complete && !Draw.isKept(progress);
        if (!(needsOnlyItsBlock && _noteUse(_subject(day, venue)))) _draws[day][venue].progress = progress;
        return progress.complete;
    }

    /// @inheritdoc IMatchmaker
    function advanceEach(uint256 day, uint8[] calldata venues, uint256 work) external {
        for (uint256 i = 0; i < venues.length; ++i) advance(day, venues[i], work);
    }

    /// @inheritdoc IMatchmaker
    function settings(uint32 version) external view returns (Rule rule, EventLevel level, VrfSettings memory vrf) {
        StoredSettings storage stored = _existing(version);
        return (stored.rule, stored.level, _vrfOf(stored));
    }

    /// @inheritdoc IMatchmaker
    function drawSettings(uint32 version) external view returns (Order order, address owners) {
        StoredSettings storage stored = _existing(version);
        return (stored.order, stored.owners);
    }

    /// @inheritdoc IMatchmaker
    function wordOf(uint256 day, uint8 venue) public view returns (Word memory) {
        return _wordOf(_subject(day, venue));
    }

    /// @inheritdoc IMatchmaker
    function progressOf(uint256 day, uint8 venue) public view override returns (Progress memory progress) {
        if (_draws[day][venue].progress.width != 0) return _draws[day][venue].progress;
        progress.announcedIn = _usedIn(_subject(day, venue));
        if (progress.announcedIn == 0) return progress;
        (, RosterShape memory roster, ) = _stadium.lockedRoster(day, venue);
        Draw.describe(progress, roster);
        (progress.drawn, progress.announced, progress.complete) = (roster.size, roster.size, true);
    }

    /// @inheritdoc IMatchmaker
    function isComplete(uint256 day, uint8 venue) public view returns (bool) {
        return _completedIn(day, venue) != 0;
    }

    /// @inheritdoc IMatchmaker
    function history(uint8 venue, uint256 firstDay, uint256 count) external view returns (Outline[] memory outlines) {
        outlines = new Outline[](count);
        for (uint256 i = 0; i < count; ++i) outlines[i] = _outline(firstDay + i, venue);
    }

    function _inputsOf(uint256 day, uint8 venue) internal view override returns (DrawInputs memory inputs) {
        (inputs, ) = _lockedInputs(day, venue);
        Word memory word = wordOf(day, venue);
        // With fewer than two players every word gives the same result.
        require(word.answeredIn != 0 || inputs.roster.size < 2, DrawNeedsWord(day, venue));
        inputs.word = word.value;
    }

    function _configure(Settings memory next) private {
        _checkSettings(next.vrf);
        require(next.owners == address(0) || next.owners.code.length != 0, OwnersHaveNoCode(next.owners));
        VrfSettings memory vrf = next.vrf;
        _settings[++settingsVersion] = StoredSettings({
            rule: next.rule,
            level: next.level,
            order: next.order,
            owners: next.owners,
            callbackGas: vrf.callbackGas,
            confirmations: vrf.confirmations,
            payInNative: vrf.payInNative,
            keyHash: vrf.keyHash,
            subscriptionId: vrf.subscriptionId
        });
        emit Configured(settingsVersion, next.rule, next.level, next.vrf);
        emit DrawConfigured(settingsVersion, next.order, next.owners);
    }

    function _requestFor(DrawInputs memory inputs, StoredSettings storage locked) private returns (uint256 requestId) {
        (uint256 day, uint8 venue) = (inputs.day, inputs.venue);
        // A venue of fewer than two may be complete without a word. Nobody may then spend the subscription on one.
        bool mayBeComplete = inputs.roster.size < 2 || _isRequested(_subject(day, venue));
        require(!mayBeComplete || !isComplete(day, venue), DrawAlreadyComplete(day, venue));
        require(!_lacksOwners(inputs), DrawNeedsFrozenOwners(day, venue));
        requestId = _requestWord(_subject(day, venue), _vrfOf(locked));
        emit WordRequested(day, venue, requestId);
    }

    /// @dev All but the word.
    function _lockedInputs(
        uint256 day,
        uint8 venue
    ) private view returns (DrawInputs memory inputs, StoredSettings storage locked) {
        (bool frozen, RosterShape memory roster, uint32 version) = _stadium.lockedRoster(day, venue);
        require(frozen, DrawNeedsFrozenRoster(day, venue));
        locked = _settings[version];
        address owners = roster.size < 2 ? address(0) : locked.owners;
        inputs = DrawInputs(_stadium, day, venue, roster, locked.rule, locked.level, locked.order, owners, 0);
    }

    function _lacksOwners(DrawInputs memory inputs) private view returns (bool) {
        return inputs.owners != address(0) && _draws[inputs.day][inputs.venue].owners.apart.frozen < inputs.roster.size;
    }

    function _outline(uint256 day, uint8 venue) private view returns (Outline memory) {
        (, RosterShape memory roster, ) = _stadium.lockedRoster(day, venue);
        Word memory word = wordOf(day, venue);
        return
            Outline({
                record: _stadium.dayRecord(day),
                size: roster.size,
                requestedIn: word.requestedIn,
                answeredIn: word.answeredIn,
                completedIn: _completedIn(day, venue)
            });
    }

    function _completedIn(uint256 day, uint8 venue) private view returns (uint48) {
        Progress storage progress = _draws[day][venue].progress;
        return progress.complete ? progress.announcedIn : _usedIn(_subject(day, venue));
    }

    function _existing(uint32 version) private view returns (StoredSettings storage) {
        require(version != 0 && version <= settingsVersion, NoSuchSettings(version));
        return _settings[version];
    }

    function _vrfOf(StoredSettings storage stored) private view returns (VrfSettings memory) {
        return
            VrfSettings(
                stored.keyHash,
                stored.subscriptionId,
                stored.callbackGas,
                stored.confirmations,
                stored.payInNative
            );
    }

    function _given() private view returns (Arguments memory) {
        return abi.decode(_argumentsFromCreator(), (Arguments));
    }

    function _subject(uint256 day, uint8 venue) private pure returns (bytes32) {
        return Hashes.efficientKeccak256(bytes32(day), bytes32(uint256(venue)));
    }
}
