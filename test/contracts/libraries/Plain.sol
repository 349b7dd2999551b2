// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {Rule} from "../../../contracts/interfaces/Types.sol";

/// @title Reference implementations, in plain Solidity, of the library functions that use assembly or tricks with bits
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
            swap(list, rule == Rule.Classic ? x % remaining : (x * remaining) / M, remaining - 1);
        }
    }

    /// @notice The repair of docs/algorithm.md, in place. The low 80 bits of an entry say whose it is.
    function keepApart(uint256[] memory list, uint256 word) internal pure returns (uint256 inside) {
        (uint256 matches, uint256 partner) = (list.length / 2, 0);
        for (uint256 m = 0; m < matches; ++m) {
            uint80 owner = uint80(list[2 * m]);
            if (uint80(list[2 * m + 1]) != owner) continue;
            if (partner <= m) partner = m + 1;
            while (partner < 2 * matches && _has(list, partner % matches, owner)) ++partner;

            if (partner < 2 * matches) swap(list, 2 * m + 1, 2 * (partner++ % matches) + 1);
            else if (list.length % 2 == 0 || uint80(list[list.length - 1]) == owner) ++inside;
            else swap(list, word < 2 ** 255 ? 2 * m : 2 * m + 1, list.length - 1);
        }
    }

    /// @notice The fewest inside matches that any pairing of `list` has.
    function unavoidableInside(uint256[] memory list) internal pure returns (uint256) {
        uint256 seatsApart = (list.length + 1) / 2;
        // Whoever has over half of the entries has one of the first half.
        for (uint256 i = 0; i < seatsApart; ++i) {
            uint256 owned = 0;
            for (uint256 j = i; j < list.length; ++j) if (uint80(list[j]) == uint80(list[i])) ++owned;
            if (owned > seatsApart) return owned - seatsApart;
        }
        return 0;
    }

    function countInside(uint256[] memory list) internal pure returns (uint256 inside) {
        for (uint256 seat = 1; seat < list.length; seat += 2)
            if (uint80(list[seat - 1]) == uint80(list[seat])) ++inside;
    }

    function askOwner(
        address source,
        uint256 id,
        uint256 position,
        bytes32 salt
    ) internal view returns (address owner, uint80 tag) {
        (bool answered, bytes memory answer) = source.staticcall(abi.encodeWithSignature("ownerOf(uint256)", id));
        if (answered && answer.length >= 32) owner = address(uint160(uint256(bytes32(answer))));
        tag = uint80(uint256(keccak256(abi.encode(salt, owner == address(0) ? 2 ** 160 + position : uint160(owner)))));
    }

    function swap(uint256[] memory list, uint256 i, uint256 j) internal pure {
        (list[i], list[j]) = (list[j], list[i]);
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

    /// @notice Puts a group's handles into `handles` from `filled` on, and returns how many it then has.
    function expand(
        uint256[] memory handles,
        uint256 filled,
        uint256 group,
        uint256 bits
    ) internal pure returns (uint256) {
        for (uint256 bit = 0; bit < 256; ++bit) if ((bits >> bit) & 1 == 1) handles[filled++] = group * 256 + bit;
        return filled;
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

    function _has(uint256[] memory list, uint256 m, uint80 owner) private pure returns (bool) {
        return uint80(list[2 * m]) == owner || uint80(list[2 * m + 1]) == owner;
    }
}
