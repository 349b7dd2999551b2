// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Who stands in which venue now. Venues are numbered from 0.
interface IVenues {
    /// @param arrival Counts this venue's `PlayersEnrolled` and `PlayersMoved` events from 1, so a missing one shows.
    /// @param previousIn The block of the one before, or zero, so that nobody has to scan for it.
    event PlayersEnrolled(uint8 indexed venue, address indexed by, uint256 arrival, uint256 previousIn, uint256[] ids);
    event PlayersMoved(uint8 indexed venue, address indexed by, uint256 arrival, uint256 previousIn, uint256[] ids);
    event PlayersLeft(address indexed by, uint256[] ids);
    /// @notice These players, where enrolled, are gone when the Stadium next reopens.
    event RemovalsQueued(address indexed by, uint256[] ids);
    event NameBound(uint256 indexed id, string name);
    event LargeIdsPacked(uint256 groups);

    error VenueCountOutOfRange(uint256 count, uint256 max);
    error NoSuchVenue(uint8 venue, uint8 venueCount);
    error VenueFull(uint8 venue, uint256 limit);
    error AlreadyEnrolled(uint256 id);
    error NotEnrolled(uint256 id);
    error NameLengthOutOfRange(uint256 length, uint256 max);
    error GateHasNoCode(address gate);
    error EntryRefused(uint8 venue, uint256 id);

    /// @notice Copies full groups of large ids from storage into code, where every later day reads them for less.
    /// @dev Anyone may call it at any time. It changes no id and no roster, and no day waits for it.
    /// @param work About the gas to spend. At least one group is packed, if there is one.
    function packLargeIds(uint256 work) external;

    function venueCount() external view returns (uint8);

    /// @notice The IGate that is asked before anybody enters a venue, or zero. It never changes.
    function gate() external view returns (address);

    /// @notice A label for each venue, fixed at deployment. A label may be empty.
    function venueNames() external view returns (string[] memory);

    function venueSize(uint8 venue) external view returns (uint256);

    function venueOf(uint256 id) external view returns (bool enrolled, uint8 venue);

    /// @notice A venue's players in the order of their handles, about `count` at a time.
    /// @param cursor Zero at first, then the `nextCursor` of the call before.
    /// @return ids Whole groups, so up to 255 more than `count`.
    /// @return nextCursor Zero when there are no more.
    function playersIn(
        uint8 venue,
        uint256 cursor,
        uint256 count
    ) external view returns (uint256[] memory ids, uint256 nextCursor);

    /// @notice For each id, the name that hashes to it, or "" if it was not enrolled by name.
    function namesOf(uint256[] calldata ids) external view returns (string[] memory);

    /// @notice The short number that stands for an id in rosters and draws. It never changes.
    function handleOf(uint256 id) external view returns (bool known, uint256 handle);

    /// @notice The ids, 32 bytes each, of handles packed `width` bytes each.
    /// @dev For the Matchmaker. It does not check that the handles are in use.
    function idsOf(bytes calldata handles, uint8 width) external view returns (bytes memory ids);

    /// @notice How many full groups of large ids `packLargeIds` has yet to pack.
    function unpackedGroups() external view returns (uint256);
}
