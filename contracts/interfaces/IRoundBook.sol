// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VrfSettings, Word} from "./Types.sol";

/// @title Committed rounds, for formats that are computed off chain
/// @notice An event is a list of entries that only its organiser can add to, and that nobody can change. Each entry
/// is a log, which a node may prune, and a stored digest that covers it and all before it. The book reads none of
/// them: a false input or result is not prevented, but anyone can prove it. docs/rounds.md describes what they hold.
/// @dev Every function that adds an entry takes `head`, the event's `headOf` as the caller saw it. So a transaction
/// that is repeated, overtaken or reorganised cannot add to a history, or follow a word, that its sender has not seen.
interface IRoundBook {
    /// @notice A document is an entry's data, after that of the `parts` entries before it.
    enum Kind {
        // The start of a document that is too long for one transaction.
        Part,
        // All that a round's result depends on, but for its word.
        Input,
        // What the organiser computed from the latest input and its word.
        Result,
        // News between rounds or after the last, which needs no word.
        Amendment
    }

    /// @param entryCount Entries count from 1.
    /// @param roundCount Each input is a round. They count from 1.
    /// @param looseParts How many of the latest entries are parts.
    /// @param posted Whether the latest round has its result.
    /// @param format With `version`, the name of the function from an input and a word to a result.
    /// @param writtenIn The block of the latest entry, or zero.
    struct EventState {
        address organiser;
        uint32 entryCount;
        uint32 roundCount;
        uint16 looseParts;
        bool posted;
        bytes16 format;
        uint16 version;
        uint48 registeredIn;
        uint48 writtenIn;
        string title;
    }

    event Registered(uint256 indexed eventId, address indexed organiser, bytes16 format, uint16 version, string title);

    /// @param previousIn The block of the entry before, or zero. It leads a reader to every log without a search.
    event Written(uint256 indexed eventId, uint32 position, Kind kind, uint16 parts, uint48 previousIn, bytes data);

    event RoundCommitted(uint256 indexed eventId, uint32 indexed round, uint256 requestId, VrfSettings vrf);

    error TitleTooLong(uint256 length, uint256 max);
    error NoSuchEvent(uint256 eventId);
    error NoSuchEntry(uint256 position, uint256 entries);
    error NotOrganiser(address caller, address organiser);
    error NotSubscriptionOwner(address caller, address owner);
    error NotLatestHead(bytes32 given, bytes32 latest);
    error RoundNeedsWord(uint256 round);
    error TooFewParts(uint256 claimed, uint256 loose);
    error NoRoundToPost(uint256 rounds);

    /// @notice Opens an event, with the caller as its organiser for good. Ids count from 1.
    function register(bytes16 format, uint16 version, string calldata title) external returns (uint256 eventId);

    /// @notice Adds the start of a long document. Parts that no document claims mean nothing.
    function writePart(uint256 eventId, bytes32 head, bytes calldata data) external;

    /// @notice Publishes the next round's input and requests its one word. The event takes no entry until that comes.
    /// @param vrf The caller must own the subscription, so that no organiser can spend another's.
    function commit(
        uint256 eventId,
        bytes32 head,
        uint16 parts,
        bytes calldata data,
        VrfSettings calldata vrf
    ) external returns (uint256 requestId);

    /// @notice Publishes the latest round's result, once. The input and the word bind whether or not it is posted.
    function post(uint256 eventId, bytes32 head, uint16 parts, bytes calldata data) external;

    function amend(uint256 eventId, bytes32 head, uint16 parts, bytes calldata data) external;

    function eventCount() external view returns (uint256);

    function eventOf(uint256 eventId) external view returns (EventState memory);

    /// @notice At position 0, keccak256(abi.encode(chain id, book, eventId, organiser, format, version, title)).
    /// After that, keccak256(abi.encode(the digest before, kind, parts, keccak256(data))).
    function digestAt(uint256 eventId, uint32 position) external view returns (bytes32);

    /// @notice keccak256(abi.encode(the latest digest, the latest round's word or else zero)).
    function headOf(uint256 eventId) external view returns (bytes32);

    /// @notice All zeros for a round that has not been committed.
    function wordOf(uint256 eventId, uint32 round) external view returns (Word memory);

    function eventCountOf(address organiser) external view returns (uint256);

    /// @notice Up to `count` of an organiser's events, from the one at `start`, in the order of registration.
    function eventsOf(address organiser, uint256 start, uint256 count) external view returns (uint256[] memory);
}
