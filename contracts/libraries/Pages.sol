// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Page} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {Lanes} from "./Lanes.sol";

/// @title A list of players kept as contract code, which costs less than a third of storage to write
/// @dev The owner of a list keeps its page count, in a slot that it writes anyway.
library Pages {
    /// @dev The limit on code, less the STOP byte that keeps a page from running.
    uint256 internal constant MAX_BYTES = 24_575;

    error PageNotDeployed();

    /// @notice Deploys STOP followed by `data`, which must be no longer than MAX_BYTES.
    function deploy(bytes memory data) internal returns (address code) {
        // PUSH2 size, DUP1, PUSH1 10, PUSH0, CODECOPY, PUSH0, RETURN: returns all that follows these ten bytes.
        bytes memory creation = abi.encodePacked(hex"61", uint16(1 + data.length), hex"80600a5f395ff3", hex"00", data);
        assembly ("memory-safe") {
            code := create(0, add(creation, 32), mload(creation))
        }
        require(code != address(0), PageNotDeployed());
    }

    function write(bytes memory data, uint256 start, uint256 end) internal returns (Page memory) {
        return Page({code: deploy(data), start: uint24(start), end: uint24(end), writtenIn: Blocks.number()});
    }

    /// @notice Which of the pages `low` to `high`, whose positions ascend, holds `position`. One must.
    function find(
        mapping(uint256 => Page) storage pages,
        uint256 low,
        uint256 high,
        uint256 position
    ) internal view returns (uint256) {
        unchecked {
            while (low < high) {
                uint256 middle = (low + high) / 2;
                if (position < pages[middle].end) high = middle;
                else low = middle + 1;
            }
        }
        return low;
    }

    /// @notice Positions `start` to `end` - 1 of the list of lanes that the pages `low` to `high` hold.
    /// @dev With room for MemoryPile's gap after them.
    function lanesAt(
        mapping(uint256 => Page) storage pages,
        uint256 low,
        uint256 high,
        uint256 width,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory lanes) {
        lanes = Lanes.allocate(width, end - start, width);
        unchecked {
            uint256 number = find(pages, low, high, start);
            for (uint256 position = start; position < end; ++number) {
                Page storage page = pages[number];
                uint256 count = (end < page.end ? end : page.end) - position;
                copy(page.code, (position - page.start) * width, lanes, (position - start) * width, count * width);
                position += count;
            }
        }
    }

    function length(address code) internal view returns (uint256) {
        return code.code.length - 1;
    }

    /// @notice All of a page's data.
    function read(address code) internal view returns (bytes memory data) {
        data = new bytes(length(code));
        copy(code, 0, data, 0, data.length);
    }

    /// @notice The `index`th 32 bytes of a page's data.
    function wordAt(address code, uint256 index) internal view returns (uint256 word) {
        assembly ("memory-safe") {
            extcodecopy(code, 0, add(mul(index, 32), 1), 32)
            word := mload(0)
        }
    }

    /// @notice Copies `count` bytes of a page's data into `target`, which must have room for them.
    function copy(address code, uint256 from, bytes memory target, uint256 to, uint256 count) internal view {
        assembly ("memory-safe") {
            extcodecopy(code, add(add(target, 32), to), add(from, 1), count)
        }
    }
}
