// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Created} from "./Created.sol";
import {IRoundBook} from "./interfaces/IRoundBook.sol";
import {IVrfSubscriptions} from "./interfaces/IVrfSubscriptions.sol";
import {VrfSettings, Word} from "./interfaces/Types.sol";
import {Blocks} from "./libraries/Blocks.sol";
import {WordConsumer} from "./WordConsumer.sol";

/// @title Committed rounds
/// @notice It has no owner and no settings, so any number of organisers can share one.
contract RoundBook is IRoundBook, Created, WordConsumer {
    /// @notice The version of the digests and the logs.
    uint256 public constant BOOK_VERSION = 1;

    uint256 private constant MAX_TITLE_BYTES = 128;

    /// @inheritdoc IRoundBook
    uint256 public eventCount;

    mapping(uint256 eventId => EventState) private _events;
    mapping(uint256 eventId => mapping(uint32 position => bytes32)) private _digests;
    mapping(address organiser => uint256[]) private _eventsOf;

    /// @param coordinator_ Zero is blank: the creator gives it.
    constructor(
        address coordinator_
    ) WordConsumer(coordinator_ == address(0) ? abi.decode(_argumentsFromCreator(), (address)) : coordinator_) {}

    /// @inheritdoc IRoundBook
    function register(bytes16 format, uint16 version, string calldata title) external returns (uint256 eventId) {
        require(bytes(title).length <= MAX_TITLE_BYTES, TitleTooLong(bytes(title).length, MAX_TITLE_BYTES));
        eventId = ++eventCount;
        EventState storage state = _events[eventId];
        state.organiser = msg.sender;
        state.format = format;
        state.version = version;
        state.registeredIn = Blocks.number();
        state.title = title;
        _digests[eventId][0] = keccak256(abi.encode(block.chainid, this, eventId, msg.sender, format, version, title));
        _eventsOf[msg.sender].push(eventId);
        emit Registered(eventId, msg.sender, format, version, title);
    }

    /// @inheritdoc IRoundBook
    function writePart(uint256 eventId, bytes32 head, bytes calldata data) external {
        _write(eventId, head, Kind.Part, 0, data);
    }

    /// @inheritdoc IRoundBook
    function commit(
        uint256 eventId,
        bytes32 head,
        uint16 parts,
        bytes calldata data,
        VrfSettings calldata vrf
    ) external returns (uint256 requestId) {
        EventState storage state = _write(eventId, head, Kind.Input, parts, data);
        uint32 round = ++state.roundCount;
        state.posted = false;

        (, , , address payer) = IVrfSubscriptions(address(coordinator)).getSubscription(vrf.subscriptionId);
        require(msg.sender == payer, NotSubscriptionOwner(msg.sender, payer));
        requestId = _requestWord(_subject(eventId, round), vrf);
        emit RoundCommitted(eventId, round, requestId, vrf);
    }

    /// @inheritdoc IRoundBook
    function post(uint256 eventId, bytes32 head, uint16 parts, bytes calldata data) external {
        EventState storage state = _write(eventId, head, Kind.Result, parts, data);
        require(state.roundCount != 0 && !state.posted, NoRoundToPost(state.roundCount));
        state.posted = true;
    }

    /// @inheritdoc IRoundBook
    function amend(uint256 eventId, bytes32 head, uint16 parts, bytes calldata data) external {
        _write(eventId, head, Kind.Amendment, parts, data);
    }

    /// @inheritdoc IRoundBook
    function eventOf(uint256 eventId) external view returns (EventState memory) {
        return _registered(eventId);
    }

    /// @inheritdoc IRoundBook
    function digestAt(uint256 eventId, uint32 position) external view returns (bytes32) {
        uint32 entries = _registered(eventId).entryCount;
        require(position <= entries, NoSuchEntry(position, entries));
        return _digests[eventId][position];
    }

    /// @inheritdoc IRoundBook
    function wordOf(uint256 eventId, uint32 round) external view returns (Word memory) {
        return _wordOf(_subject(eventId, round));
    }

    /// @inheritdoc IRoundBook
    function eventCountOf(address organiser) external view returns (uint256) {
        return _eventsOf[organiser].length;
    }

    /// @inheritdoc IRoundBook
    function eventsOf(address organiser, uint256 start, uint256 count) external view returns (uint256[] memory ids) {
        uint256[] storage all = _eventsOf[organiser];
        if (start >= all.length) return ids;
        ids = new uint256[](Math.min(count, all.length - start));
        for (uint256 i = 0; i < ids.length; ++i) ids[i] = all[start + i];
    }

    /// @inheritdoc IRoundBook
    function headOf(uint256 eventId) public view returns (bytes32) {
        EventState storage state = _registered(eventId);
        uint256 word = _wordOf(_subject(eventId, state.roundCount)).value;
        return keccak256(abi.encode(_digests[eventId][state.entryCount], word));
    }

    /// @dev Every entry is added here, under the same checks.
    function _write(
        uint256 eventId,
        bytes32 head,
        Kind kind,
        uint16 parts,
        bytes calldata data
    ) private returns (EventState storage state) {
        state = _registered(eventId);
        require(msg.sender == state.organiser, NotOrganiser(msg.sender, state.organiser));
        bytes32 latest = headOf(eventId);
        require(head == latest, NotLatestHead(head, latest));
        // An answer can be seen before it is mined, and nothing may be slipped in ahead of it.
        uint32 round = state.roundCount;
        require(round == 0 || _wordOf(_subject(eventId, round)).answeredIn != 0, RoundNeedsWord(round));
        require(parts <= state.looseParts, TooFewParts(parts, state.looseParts));

        bytes32 previous = _digests[eventId][state.entryCount];
        uint32 position = ++state.entryCount;
        _digests[eventId][position] = keccak256(abi.encode(previous, kind, parts, keccak256(data)));
        state.looseParts = kind == Kind.Part ? state.looseParts + 1 : 0;
        emit Written(eventId, position, kind, parts, state.writtenIn, data);
        state.writtenIn = Blocks.number();
    }

    function _registered(uint256 eventId) private view returns (EventState storage state) {
        state = _events[eventId];
        require(state.organiser != address(0), NoSuchEvent(eventId));
    }

    function _subject(uint256 eventId, uint32 round) private pure returns (bytes32) {
        return keccak256(abi.encode(eventId, round));
    }
}
