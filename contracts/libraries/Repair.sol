// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {Lanes} from "./Lanes.sol";
import {StoragePile} from "./StoragePile.sol";

/// @title Parts the players of one owner whom the shuffle has paired. See docs/algorithm.md
/// @notice A match inside one owner swaps its second player with that of the next match that has none of that owner's.
/// The search for such a partner goes on from where the last one ended, and may go round the matches twice.
/// @dev It passes over an inside match only if that is of the owner being served. So on its second lap only one owner
/// has inside matches left, and at that lap's end every match has a player of theirs: what is left cannot be avoided.
/// Both cursors only go up, so it looks at a match three times at most.
library Repair {
    using StoragePile for StoragePile.Pile;

    /// @dev The three cursors are as in `IMatchmaker.Apart`.
    /// @param lanes The shuffled list, or empty if it is in the pile. A lane is a handle, and then its owner's tag.
    /// @param looks How many more matches it may look at.
    struct Search {
        bytes lanes;
        uint256 width;
        uint256 size;
        uint256 checked;
        uint256 partner;
        uint256 inside;
        uint256 looks;
    }

    uint256 internal constant TAG_BYTES = 10;

    /// @dev What a swap in storage costs, in looks.
    uint256 private constant SWAP = 3;

    /// @notice The whole repair, on `lanes`, which must not be empty. `pile` is not read.
    function inMemory(
        StoragePile.Pile storage pile,
        bytes memory lanes,
        uint256 width
    ) internal view returns (uint256 inside) {
        Search memory search = Search(lanes, width, lanes.length / width, 0, 0, 0, type(uint256).max);
        for (;;) {
            (uint256 seat, uint256 other) = _nextSwap(pile, search);
            if (seat == 0) return search.inside;
            uint256 lane = Lanes.get(lanes, width, seat);
            Lanes.set(lanes, width, seat, Lanes.get(lanes, width, other));
            Lanes.set(lanes, width, other, lane);
        }
    }

    /// @notice Takes the repair further on `pile`, from the cursors in `apart`.
    function inStorage(
        StoragePile.Pile storage pile,
        IMatchmaker.Apart storage apart,
        uint256 width,
        uint256 size,
        uint256 looks
    ) internal returns (bool done) {
        Search memory search = Search("", width, size, apart.checked, apart.partner, apart.inside, looks);
        for (;;) {
            (uint256 seat, uint256 other) = _nextSwap(pile, search);
            if (seat == 0) break;
            pile.swap(width, seat, other);
            search.looks = Math.saturatingSub(search.looks, SWAP);
        }
        (apart.checked, apart.partner) = (uint24(search.checked), uint24(search.partner));
        apart.inside = uint24(search.inside);
        return search.checked == size / 2;
    }

    /// @dev Moves the cursors past the next swap, which the caller has to make.
    /// @return seat A second player's, so never zero unless the repair is done or has no looks left.
    function _nextSwap(
        StoragePile.Pile storage pile,
        Search memory search
    ) private view returns (uint256 seat, uint256 other) {
        (uint256 matches, uint256 checked, uint256 looks) = (search.size / 2, search.checked, search.looks);
        unchecked {
            for (; checked < matches && looks != 0 && other == 0; --looks) {
                (uint256 tag, uint256 second) = _tagsAt(pile, search, 2 * checked);
                if (tag == second) {
                    uint256 partner = Math.max(search.partner, checked + 1);
                    if (partner < 2 * matches) {
                        search.partner = partner + 1;
                        (uint256 one, uint256 two) = _tagsAt(pile, search, 2 * (partner % matches));
                        if (one == tag || two == tag) continue;
                        other = 2 * (partner % matches) + 1;
                    } else {
                        // The bye is the last one left who may be another's.
                        (, uint256 last) = _tagsAt(pile, search, search.size - 2);
                        if (search.size % 2 == 1 && last != tag) other = search.size - 1;
                        else ++search.inside;
                    }
                }
                ++checked;
            }
            (search.checked, search.looks) = (checked, looks);
            if (other != 0) seat = 2 * checked - 1;
        }
    }

    /// @dev The tags at `seat` and at the seat after it.
    function _tagsAt(
        StoragePile.Pile storage pile,
        Search memory search,
        uint256 seat
    ) private view returns (uint80, uint80) {
        (bytes memory lanes, uint256 width) = (search.lanes, search.width);
        unchecked {
            if (lanes.length == 0) return (uint80(pile.get(width, seat)), uint80(pile.get(width, seat + 1)));
            uint256 both = Lanes.load(lanes, seat * width, 2 * width);
            return (uint80(both >> (8 * width)), uint80(both));
        }
    }
}
