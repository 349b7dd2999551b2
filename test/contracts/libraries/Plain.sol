// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {Rule} from "../../../contracts/interfaces/Types.sol";

/// @title Twins, in plain Solidity, of the library functions that use assembly or tricks with bits
library Plain {
    uint256 private constant A = 0xd1342543de82ef95;
    uint256 private constant C = 1442695040888963407;
    uint256 private constant M = 2 ** 64;

    function emitRolls(uint256 x, uint256 count) internal {
        for (uint256 i = 0; i < count; ++i) {
            emit IMatchmaker.NextRandomNumber(next(x), x, M, A);
            x = next(x);
        }
    }

    function emitMatchups(uint256 day, uint8 venue, uint256[] memory ids) internal {
        for (uint256 end = ids.length; end != 0; end -= 2) {
            (uint256 one, uint256 two) = (ids[end - 2], ids[end - 1]);
            emit IMatchmaker.MatchupCreated(day, venue, one, two, keccak256(abi.encode(day, venue, one, two)));
        }
    }

    function next(uint256 x) internal pure returns (uint256) {
        return addmod(mulmod(A, x, M), C, M);
    }

    /// @notice The draw's first `rolls` swaps, in place.
    function shuffle(uint256[] memory list, Rule rule, uint256 x, uint256 rolls) internal pure {
        for (uint256 remaining = list.length; remaining > list.length - rolls; --remaining) {
            x = next(x);
            uint256 j = rule == Rule.Classic ? x % remaining : (x * remaining) / M;
            (list[j], list[remaining - 1]) = (list[remaining - 1], list[j]);
        }
    }

    function load(bytes memory data, uint256 offset, uint256 width) internal pure returns (uint256 value) {
        for (uint256 i = 0; i < width; ++i) value = (value << 8) | uint8(data[offset + i]);
    }

    function store(bytes memory data, uint256 offset, uint256 width, uint256 value) internal pure {
        for (uint256 i = 0; i < width; ++i) data[offset + i] = bytes1(uint8(value >> (8 * (width - 1 - i))));
    }

    function pack(uint256[] memory values, uint256 width) internal pure returns (bytes memory lanes) {
        lanes = new bytes(values.length * width);
        for (uint256 i = 0; i < values.length; ++i) store(lanes, i * width, width, values[i]);
    }

    function indexOf(uint256[] memory values, uint256 value) internal pure returns (bool, uint256) {
        for (uint256 i = 0; i < values.length; ++i) if (values[i] == value) return (true, i);
        return (false, 0);
    }

    /// @notice A group's handles as lanes.
    function expand(uint256 group, uint256 bits, uint256 width) internal pure returns (bytes memory) {
        uint256[] memory handles = new uint256[](bitCount(bits));
        uint256 found = 0;
        for (uint256 bit = 0; bit < 256; ++bit) if ((bits >> bit) & 1 == 1) handles[found++] = group * 256 + bit;
        return pack(handles, width);
    }

    function bitCount(uint256 x) internal pure returns (uint256 count) {
        for (; x != 0; x >>= 1) count += x & 1;
    }

    function lowestBit(uint256 x) internal pure returns (uint256 bit) {
        while ((x >> bit) & 1 == 0) ++bit;
    }

    function slice(bytes memory data, uint256 start, uint256 end) internal pure returns (bytes memory part) {
        part = new bytes(end - start);
        for (uint256 i = 0; i < part.length; ++i) part[i] = data[start + i];
    }
}
