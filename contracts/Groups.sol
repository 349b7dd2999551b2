// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IOwners} from "./interfaces/IOwners.sol";
import {IStadium} from "./interfaces/IStadium.sol";
import {IStadiumTerms} from "./interfaces/IStadiumTerms.sol";

/// @title Clubs, guilds or countries, for a draw to keep apart as it does owners
/// @notice A group stands as the address that is the low 160 bits of its name's keccak256, so it cannot be relabelled.
/// A draw copies the groups before it asks for its word, and never comes back here.
contract Groups is IOwners {
    /// @param name Empty, to take the players out of any group.
    struct Assignment {
        string name;
        uint256[] ids;
    }

    uint256 public constant MAX_NAME_BYTES = 128;

    /// @dev Neighbouring ids share a slot.
    uint256 private constant IDS_A_SLOT = 8;

    IStadiumTerms public immutable stadium;

    /// @dev Groups are numbered from 1. Zero is none, and has the empty name.
    uint32 private _count;
    mapping(uint32 number => string) private _names;
    mapping(address group => uint32) private _numbers;
    mapping(uint256 slot => uint32[IDS_A_SLOT]) private _numbersOfIds;

    event Assigned(address indexed group, string name, uint256[] ids);

    error NotOperatorOrGame(address caller);
    error NotOpen(uint256 day);
    error NameLengthOutOfRange(uint256 length, uint256 max);

    constructor(address stadium_) {
        stadium = IStadiumTerms(stadium_);
    }

    /// @notice For the Stadium's operator and its game, while it is open. The players need not be enrolled.
    function assign(Assignment[] calldata assignments) external {
        require(msg.sender == stadium.owner() || msg.sender == stadium.game(), NotOperatorOrGame(msg.sender));
        IStadium.Status memory status = stadium.status();
        require(status.phase == IStadium.Phase.Open, NotOpen(status.day));
        for (uint256 i = 0; i < assignments.length; ++i) _assign(assignments[i].name, assignments[i].ids);
    }

    /// @inheritdoc IOwners
    function ownerOf(uint256 id) external view returns (address) {
        return _groupNamed(_names[_numbersOfIds[id / IDS_A_SLOT][id % IDS_A_SLOT]]);
    }

    /// @notice For each player, the name of their group, or "".
    function groupsOf(uint256[] calldata ids) external view returns (string[] memory names) {
        names = new string[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i)
            names[i] = _names[_numbersOfIds[ids[i] / IDS_A_SLOT][ids[i] % IDS_A_SLOT]];
    }

    /// @notice For each group, the name that hashes to it, or "" if it was never assigned.
    function namesOf(address[] calldata groups) external view returns (string[] memory names) {
        names = new string[](groups.length);
        for (uint256 i = 0; i < groups.length; ++i) names[i] = _names[_numbers[groups[i]]];
    }

    /// @notice Up to `count` of all the names that were ever assigned, in that order, after the first `start`.
    function groupNames(uint256 start, uint256 count) external view returns (string[] memory names) {
        names = new string[](Math.min(count, Math.saturatingSub(_count, start)));
        for (uint256 i = 0; i < names.length; ++i) names[i] = _names[uint32(start + i + 1)];
    }

    function _assign(string calldata name, uint256[] calldata ids) private {
        require(bytes(name).length <= MAX_NAME_BYTES, NameLengthOutOfRange(bytes(name).length, MAX_NAME_BYTES));
        address group = _groupNamed(name);
        uint32 number = _numbers[group];
        if (number == 0 && group != address(0)) {
            number = ++_count;
            (_numbers[group], _names[number]) = (number, name);
        }
        for (uint256 i = 0; i < ids.length; ++i) _numbersOfIds[ids[i] / IDS_A_SLOT][ids[i] % IDS_A_SLOT] = number;
        emit Assigned(group, name, ids);
    }

    function _groupNamed(string memory name) private pure returns (address) {
        return bytes(name).length == 0 ? address(0) : address(uint160(uint256(keccak256(bytes(name)))));
    }
}
