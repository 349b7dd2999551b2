// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {TAG_BYTES} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";
import {StoragePile} from "./StoragePile.sol";

/// @title Parts the players of one owner whom the shuffle has paired. See docs/algorithm.md
/// @notice A match inside one owner swaps its second player with that of the next match that has none of that owner's.
/// The search for such a partner goes on from where the last one ended, and may go round the matches twice. After that
/// only the bye can be another's. Whoever gives it up takes the side of the word's top bit, on which no roll depends.
/// @dev The search passes over an inside match only if that is of the owner being served. So on its second lap only one
/// owner has inside matches left, and at that lap's end every match has a player of theirs: what is left cannot be
/// avoided. Both cursors only go up, so a match is looked at three times at most.
library Repair {
    using StoragePile for StoragePile.Pile;

    /// @notice The whole repair, on a shuffled list and its owners' tags in the same order.
    /// @return inside The matches that stay inside one owner.
    function inMemory(
        bytes memory handles,
        uint256 width,
        bytes memory tags,
        uint256 word
    ) internal pure returns (uint256 inside) {
        uint256 size = tags.length / TAG_BYTES;
        (uint256 matches, uint256 partner) = (size / 2, 0);
        unchecked {
            for (uint256 checked = 0; checked < matches; ++checked) {
                (uint256 tag, uint256 second) = _tagsAt(tags, 2 * checked);
                if (tag != second) continue;
                if (partner <= checked) partner = checked + 1;
                for (; partner < 2 * matches; ++partner) {
                    (uint256 one, uint256 two) = _tagsAt(tags, 2 * (partner % matches));
                    if (one != tag && two != tag) break;
                }

                (uint256 seat, uint256 other) = (2 * checked + 1, 2 * (partner % matches) + 1);
                if (partner++ >= 2 * matches) {
                    (, uint256 last) = _tagsAt(tags, size - 2);
                    if (size % 2 == 0 || last == tag) {
                        ++inside;
                        continue;
                    }
                    (seat, other) = (2 * checked + (word >> 255), size - 1);
                }
                Lanes.swap(handles, width, seat, other);
                Lanes.swap(tags, TAG_BYTES, seat, other);
            }
        }
    }

    /// @notice The same on two piles, from the cursors in `apart`, one look at a time until they have cost `work`.
    function inStorage(
        StoragePile.Pile storage handles,
        uint256 width,
        StoragePile.Pile storage tags,
        IMatchmaker.Apart storage apart,
        uint256 size,
        uint256 word,
        uint256 work
    ) internal returns (bool done) {
        (uint256 checked, uint256 partner, uint256 gasAtFirst) = (apart.checked, apart.partner, gasleft());
        unchecked {
            for (uint256 matches = size / 2; checked < matches && gasAtFirst - gasleft() < work;) {
                uint256 tag = tags.get(TAG_BYTES, 2 * checked);
                if (tags.get(TAG_BYTES, 2 * checked + 1) == tag) {
                    partner = Math.max(partner, checked + 1);
                    (uint256 seat, uint256 other) = (2 * checked + 1, 2 * (partner % matches) + 1);
                    if (partner < 2 * matches) {
                        ++partner;
                        if (tags.get(TAG_BYTES, other - 1) == tag || tags.get(TAG_BYTES, other) == tag) continue;
                    } else if (size % 2 == 1 && tags.get(TAG_BYTES, size - 1) != tag) {
                        (seat, other) = (2 * checked + (word >> 255), size - 1);
                    } else {
                        ++apart.inside;
                        ++checked;
                        continue;
                    }
                    handles.swap(width, seat, other);
                    tags.swap(TAG_BYTES, seat, other);
                }
                ++checked;
            }
        }
        (apart.checked, apart.partner) = (uint24(checked), uint24(partner));
        return checked == size / 2;
    }

    /// @dev `Lanes.get` of the tag at `seat`, and of the one after it.
    function _tagsAt(bytes memory tags, uint256 seat) private pure returns (uint256 first, uint256 second) {
        assembly ("memory-safe") {
            let lane := add(add(tags, 32), mul(seat, TAG_BYTES))
            first := shr(sub(256, mul(8, TAG_BYTES)), mload(lane))
            second := shr(sub(256, mul(8, TAG_BYTES)), mload(add(lane, TAG_BYTES)))
        }
    }
}
