// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Page} from "../interfaces/Types.sol";
import {Pages} from "./Pages.sol";

/// @title A draw's shuffled list of handles, stored as it becomes final: from the back
library Order {
    /// @dev Pages are numbered down from LAST_PAGE, so that their numbers ascend with their positions.
    /// A list that fits in `short` has no pages, since a slot costs less than a contract.
    struct Data {
        mapping(uint256 number => Page) pages;
        bytes32 short;
    }

    uint256 private constant LAST_PAGE = type(uint24).max;

    /// @notice Stores the positions from `start` up to those that are stored already, of a list of `size`.
    /// @return The new page count.
    function prepend(
        Data storage self,
        uint24 pageCount,
        uint256 width,
        uint256 size,
        uint256 start,
        bytes memory lanes
    ) internal returns (uint24) {
        if (lanes.length == size * width && lanes.length <= 32) {
            self.short = bytes32(lanes);
            return 0;
        }
        self.pages[LAST_PAGE - pageCount] = Pages.write(lanes, start, start + lanes.length / width);
        return pageCount + 1;
    }

    /// @notice Positions `start` to `end` - 1 of a list that is stored whole.
    function read(
        Data storage self,
        uint256 pageCount,
        uint256 width,
        uint256 start,
        uint256 end
    ) internal view returns (bytes memory lanes) {
        if (pageCount == 0) return Bytes.slice(bytes.concat(self.short), start * width, end * width);
        lanes = new bytes((end - start) * width);
        unchecked {
            uint256 number = Pages.find(self.pages, LAST_PAGE + 1 - pageCount, LAST_PAGE, start);
            for (uint256 position = start; position < end; ++number) {
                Page storage page = self.pages[number];
                uint256 count = (end < page.end ? end : page.end) - position;
                Pages.copy(
                    page.code,
                    (position - page.start) * width,
                    lanes,
                    (position - start) * width,
                    count * width
                );
                position += count;
            }
        }
    }
}
