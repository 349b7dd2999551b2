// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// The bytes of the tag that stands for a player's owner in a draw.
uint256 constant TAG_BYTES = 10;

/// @notice How a roll picks among the players who are left. See docs/algorithm.md.
enum Rule {
    Uniform,
    Classic
}

/// @notice What a draw writes to the logs.
enum EventLevel {
    Matches,
    Trace,
    Compact
}

/// @notice Whether a draw's shuffled list is stored, or computed from the word whenever it is read. The results are the same.
enum Order {
    Stored,
    Recomputed
}

/// @notice Part of a list of players, stored as the code of a contract that cannot run or change.
/// @param code The contract. Its first byte is STOP; the data follows.
/// @param start The position in the list of the page's first player.
/// @param end One past the position of its last player.
/// @param writtenIn The block whose logs go with the page.
struct Page {
    address code;
    uint24 start;
    uint24 end;
    uint48 writtenIn;
}

/// @notice A venue's roster on one day, as far as it has been frozen.
/// @param size How many players it has.
/// @param largeIds How many of them have an id of 2^17 or more.
/// @param unpackedIds How many of those ids were still in storage when they were frozen.
/// @param groups How many groups of 256 handles they are spread over.
/// @param groupEnd One past the greatest of those groups.
/// @param pageCount How many pages hold them.
struct RosterShape {
    uint24 size;
    uint24 largeIds;
    uint24 unpackedIds;
    uint24 groups;
    uint24 groupEnd;
    uint24 pageCount;
}

/// @notice The bytes that each of a roster's handles takes when packed.
function widthOf(RosterShape memory roster) pure returns (uint8) {
    return roster.groupEnd <= 256 ? 2 : 3;
}

/// @notice The terms of a request to Chainlink.
struct VrfSettings {
    bytes32 keyHash;
    uint256 subscriptionId;
    uint32 callbackGas;
    uint16 confirmations;
    bool payInNative;
}

/// @notice A request for one word, and its answer.
/// @param requestTag The low 160 bits of the request's id. `RequestSent` has all of it.
/// @param value Means nothing until `answeredIn` is set.
/// @param requestedIn The block of the request, or zero.
/// @param answeredIn The block of the answer, or zero.
struct Word {
    uint160 requestTag;
    uint256 value;
    uint48 requestedIn;
    uint48 answeredIn;
}
