// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Arrays} from "@openzeppelin/contracts/utils/Arrays.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IGate} from "./interfaces/IGate.sol";
import {IVenues} from "./interfaces/IVenues.sol";
import {Bits} from "./libraries/Bits.sol";
import {Directory} from "./libraries/Directory.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Members} from "./libraries/Members.sol";
import {Work} from "./libraries/Work.sol";

/// @title Who stands in which venue
/// @notice Keeps a player in one venue at most, a venue within its limit, and out of it whom the gate refuses. Who may
/// change a venue, and when, is the Stadium's business.
abstract contract Venues is IVenues {
    using Directory for Directory.Data;
    using Members for Members.Set;

    uint256 public constant MAX_VENUES = 64;
    uint256 public constant MAX_VENUE_SIZE = 100_000;
    uint256 public constant MAX_NAME_BYTES = 128;

    /// @inheritdoc IVenues
    uint8 public immutable venueCount;

    /// @inheritdoc IVenues
    /// @dev The Stadium's constructor sets it.
    address public immutable gate = address(0);

    Directory.Data internal _directory;
    mapping(uint8 venue => Members.Set) internal _members;

    /// @dev The removal queue: a bitmap, so that queueing a player twice adds nothing, and its groups that are in use.
    mapping(uint256 group => uint256) private _leaving;
    uint16[] private _leavingGroups;

    string[] private _venueNames;
    mapping(uint256 id => string) private _names;

    constructor(string[] memory venueNames_) {
        uint256 count = venueNames_.length;
        require(count != 0 && count <= MAX_VENUES, VenueCountOutOfRange(count, MAX_VENUES));
        venueCount = uint8(count);
        _venueNames = venueNames_;
    }

    /// @inheritdoc IVenues
    function packLargeIds(uint256 work) external {
        uint256 affordable = Work.afterCall(work) / Work.PACK_GROUP;
        uint256 groups = Math.min(_directory.unpackedGroups(), Math.max(affordable, 1));
        for (uint256 i = 0; i < groups; ++i) _directory.packGroup();
        emit LargeIdsPacked(groups);
    }

    /// @inheritdoc IVenues
    function venueNames() external view returns (string[] memory) {
        return _venueNames;
    }

    /// @inheritdoc IVenues
    function venueSize(uint8 venue) external view returns (uint256) {
        return _venue(venue).size;
    }

    /// @inheritdoc IVenues
    function playersIn(
        uint8 venue,
        uint256 cursor,
        uint256 count
    ) external view returns (uint256[] memory ids, uint256 nextCursor) {
        Members.Set storage members = _venue(venue);
        ids = new uint256[](Math.min(count, members.size) + 256);
        uint256 found = 0;
        uint256 end = _directory.groupEnd();
        uint256 group = members.nextGroup(cursor, end);
        while (group != end && (found < count || found == 0)) {
            bytes memory inGroup = _directory.idsIn(group, members.bits[group]);
            for (uint256 i = 0; i < inGroup.length / 32; ++i) ids[found++] = Lanes.get(inGroup, 32, i);
            group = members.nextGroup(group + 1, end);
        }
        return (Arrays.splice(ids, 0, found), group == end ? 0 : group);
    }

    /// @inheritdoc IVenues
    function namesOf(uint256[] calldata ids) external view returns (string[] memory names) {
        names = new string[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) names[i] = _names[ids[i]];
    }

    /// @inheritdoc IVenues
    function handleOf(uint256 id) external view returns (bool known, uint256 handle) {
        return _directory.handleOf(id);
    }

    /// @inheritdoc IVenues
    function idsOf(bytes memory handles, uint8 width) external view returns (bytes memory ids) {
        uint256 count = handles.length / width;
        ids = new bytes(count * 32);
        for (uint256 i = 0; i < count; ++i) Lanes.set(ids, 32, i, _directory.idOf(Lanes.get(handles, width, i)));
    }

    /// @inheritdoc IVenues
    function unpackedGroups() external view returns (uint256) {
        return _directory.unpackedGroups();
    }

    /// @inheritdoc IVenues
    function venueOf(uint256 id) external view returns (bool enrolled, uint8 venue) {
        (enrolled, venue, , ) = _find(id);
    }

    /// @dev Neighbours in `ids` that share a group share its reads and its write.
    function _enroll(uint8 venue, uint256[] memory ids) internal {
        Members.Set storage members = _venue(venue);
        uint256 group = 0;
        uint256 mask = 0;
        for (uint256 i = 0; i < ids.length; ++i) {
            uint256 handle = _directory.register(ids, i);
            if (handle / 256 != group) {
                _admit(members, group, mask);
                (group, mask) = (handle / 256, 0);
            }
            uint256 bit = 1 << (handle % 256);
            if (mask & bit != 0) revert AlreadyEnrolled(ids[i]);
            mask |= bit;
        }
        _admit(members, group, mask);
        (uint256 arrival, uint256 previousIn) = _arrive(venue, ids);
        emit PlayersEnrolled(venue, msg.sender, arrival, previousIn, ids);
    }

    function _bindNames(string[] calldata names) internal returns (uint256[] memory ids) {
        ids = new uint256[](names.length);
        for (uint256 i = 0; i < names.length; ++i) {
            bytes calldata name = bytes(names[i]);
            require(
                name.length != 0 && name.length <= MAX_NAME_BYTES,
                NameLengthOutOfRange(name.length, MAX_NAME_BYTES)
            );
            ids[i] = uint256(keccak256(name));
            _names[ids[i]] = names[i];
            emit NameBound(ids[i], names[i]);
        }
    }

    function _move(uint8 venue, uint256[] calldata ids) internal {
        Members.Set storage members = _venue(venue);
        for (uint256 i = 0; i < ids.length; ++i) {
            (uint256 group, uint256 bit) = _takeOut(ids[i]);
            members.add(group, bit);
        }
        (uint256 arrival, uint256 previousIn) = _arrive(venue, ids);
        emit PlayersMoved(venue, msg.sender, arrival, previousIn, ids);
    }

    function _leave(uint256[] calldata ids) internal {
        for (uint256 i = 0; i < ids.length; ++i) _takeOut(ids[i]);
        emit PlayersLeft(msg.sender, ids);
    }

    function _queueRemovals(uint256[] calldata ids) internal {
        for (uint256 i = 0; i < ids.length; ++i) {
            (bool enrolled, , uint256 group, uint256 bit) = _find(ids[i]);
            if (!enrolled) continue;
            if (_leaving[group] == 0) _leavingGroups.push(uint16(group));
            _leaving[group] |= bit;
        }
        emit RemovalsQueued(msg.sender, ids);
    }

    /// @dev Applies as many groups of the queue as `work` buys, and at least `leastGroups`.
    function _applyRemovals(uint256 work, uint256 leastGroups) internal returns (bool noneLeft) {
        uint256 affordable = work / (Work.REMOVE_GROUP + venueCount * Work.REMOVE_GROUP_IN_VENUE);
        for (uint256 left = Math.min(_leavingGroups.length, Math.max(affordable, leastGroups)); left != 0; --left) {
            uint256 group = _leavingGroups[_leavingGroups.length - 1];
            for (uint8 venue = 0; venue < venueCount; ++venue) _members[venue].remove(group, _leaving[group]);
            delete _leaving[group];
            _leavingGroups.pop();
        }
        return _leavingGroups.length == 0;
    }

    function _venue(uint8 venue) internal view returns (Members.Set storage) {
        require(venue < venueCount, NoSuchVenue(venue, venueCount));
        return _members[venue];
    }

    /// @dev Ends both ways into a venue.
    function _arrive(uint8 venue, uint256[] memory ids) private returns (uint256 arrival, uint256 previousIn) {
        require(_members[venue].size <= MAX_VENUE_SIZE, VenueFull(venue, MAX_VENUE_SIZE));
        if (gate != address(0))
            for (uint256 i = 0; i < ids.length; ++i)
                require(IGate(gate).admits(venue, ids[i]), EntryRefused(venue, ids[i]));
        return _members[venue].countArrival();
    }

    function _admit(Members.Set storage members, uint256 group, uint256 mask) private {
        if (mask == 0) return;
        for (uint8 venue = 0; venue < venueCount; ++venue) {
            uint256 taken = _members[venue].bits[group] & mask;
            if (taken != 0) revert AlreadyEnrolled(_directory.idOf(group * 256 + Bits.lowest(taken)));
        }
        members.add(group, mask);
    }

    function _takeOut(uint256 id) private returns (uint256, uint256) {
        (bool enrolled, uint8 venue, uint256 group, uint256 bit) = _find(id);
        require(enrolled, NotEnrolled(id));
        _members[venue].remove(group, bit);
        return (group, bit);
    }

    function _find(uint256 id) private view returns (bool enrolled, uint8 venue, uint256 group, uint256 bit) {
        (bool known, uint256 handle) = _directory.handleOf(id);
        (group, bit) = (handle / 256, 1 << (handle % 256));
        for (venue = 0; known && venue < venueCount; ++venue) {
            if (_members[venue].bits[group] & bit != 0) return (true, venue, group, bit);
        }
        return (false, 0, 0, 0);
    }
}
