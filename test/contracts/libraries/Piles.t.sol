// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {Rule, TAG_BYTES} from "../../../contracts/interfaces/Types.sol";
import {Lanes} from "../../../contracts/libraries/Lanes.sol";
import {MemoryPile} from "../../../contracts/libraries/MemoryPile.sol";
import {Repair} from "../../../contracts/libraries/Repair.sol";
import {Rolls} from "../../../contracts/libraries/Rolls.sol";
import {StoragePile} from "../../../contracts/libraries/StoragePile.sol";
import {pick, randomValues, same} from "./Fuzzing.sol";
import {Plain} from "./Plain.sol";

/// @notice Fuzzes the shuffle and the repair, in memory and in storage, against their references in Plain.
contract PilesTest {
    using StoragePile for StoragePile.Pile;

    StoragePile.Pile private _pile;
    StoragePile.Pile private _tags;
    IMatchmaker.Apart private _apart;

    function testStoragePileAtAnySplit(uint256 word, bool classic) external {
        (uint256 width, Rule rule) = (_anyWidth(word), classic ? Rule.Classic : Rule.Uniform);
        uint256 size = 1 + pick(word, "size", 70);
        uint256[] memory list = randomValues(word, size, width);
        _load(_pile, Plain.pack(list, width), width, pick(word, "loaded", size));

        uint256 least = 1 + pick(word, "least", size);
        uint256 left = _pile.roll(width, rule, word, size, least, pick(word, "work", 900 * size));
        assert(left >= least);
        assert(_pile.roll(width, rule, Rolls.stateAfter(word, size - left), left, 1, type(uint256).max) == 1);
        Plain.shuffle(list, rule, word, size);
        bytes memory plain = Plain.pack(list, width);
        same(_pile.read(width, 0, size), plain);

        uint256 start = pick(word, "start", size);
        uint256 end = start + pick(word, "count", size - start + 1);
        same(_pile.read(width, start, end), Plain.slice(plain, start * width, end * width));
        assert(_pile.get(width, start) == list[start]);
    }

    function testRepairInStorageAtAnySplit(uint256 word) external {
        (uint256[] memory list, uint256 width) = _ownedList(word);
        _load(_pile, _handlesOf(list, width), width, 0);
        _load(_tags, Plain.pack(list, TAG_BYTES), TAG_BYTES, 0);
        // The least work buys one look, and so stops it at every place where it can stop.
        uint256 mostWork = [1, 8_000, 100_000][pick(word, "work", 3)];
        for (uint256 calls = 1; ; assert(++calls <= 3 * (list.length / 2))) {
            uint256 work = 300 + pick(word, bytes32(calls), mostWork);
            if (Repair.inStorage(_pile, width, _tags, _apart, list.length, word, work)) break;
        }
        _checkRepair(_pile.read(width, 0, list.length), _apart.inside, list, width, word);
    }

    function testRepairInMemory(uint256 word) external pure {
        (uint256[] memory list, uint256 width) = _ownedList(word);
        bytes memory handles = _handlesOf(list, width);
        _checkRepair(handles, Repair.inMemory(handles, width, Plain.pack(list, TAG_BYTES), word), list, width, word);
    }

    function testMemoryPile(uint256 word, bool classic) external pure {
        (uint256 width, Rule rule) = (_anyWidth(word), classic ? Rule.Classic : Rule.Uniform);
        uint256 size = 1 + pick(word, "size", 100);
        uint256 start = pick(word, "start", size);
        uint256[] memory list = randomValues(word, size, width);
        bytes memory lanes = Lanes.keep(bytes.concat(Plain.pack(list, width), new bytes(width)), width, 0, size);

        Plain.shuffle(list, rule, word, size);
        same(
            MemoryPile.shuffle(lanes, width, rule, word, start),
            Plain.slice(Plain.pack(list, width), start * width, size * width)
        );
    }

    /// @dev In two parts, the second from the slot that holds the position `split`.
    function _load(StoragePile.Pile storage pile, bytes memory lanes, uint256 width, uint256 split) private {
        split -= split % (32 / width);
        pile.load(width, 0, Plain.slice(lanes, 0, split * width));
        pile.load(width, split, Plain.slice(lanes, split * width, lanes.length));
    }

    function _checkRepair(
        bytes memory handles,
        uint256 inside,
        uint256[] memory list,
        uint256 width,
        uint256 word
    ) private pure {
        assert(inside == Plain.unavoidableInside(list));
        assert(inside == Plain.keepApart(list, word) && inside == Plain.countInside(list));
        same(handles, _handlesOf(list, width));
    }

    /// @dev An entry of a list is a handle and then a tag.
    function _handlesOf(uint256[] memory list, uint256 width) private pure returns (bytes memory handles) {
        handles = new bytes(list.length * width);
        for (uint256 i = 0; i < list.length; ++i) Plain.store(handles, i * width, width, list[i] >> 80);
    }

    /// @dev One owner has any share, and up to four have the rest. Their tags are one bit from that owner's: the
    /// highest, or one of the lowest.
    function _ownedList(uint256 seed) private pure returns (uint256[] memory list, uint256 width) {
        width = 2 + pick(seed, "width", 2);
        list = randomValues(seed, 2 + pick(seed, "size", pick(seed, "small", 2) == 0 ? 6 : 40), width + TAG_BYTES);
        (uint256 share, uint256 others) = (pick(seed, "share", 10), 1 + pick(seed, "others", 4));
        uint256 tag = pick(seed, "tag", 2 ** 80);
        for (uint256 i = 0; i < list.length; ++i) {
            uint256 difference = list[i] % 10 < share ? 0 : 1 << ((79 + ((list[i] / 10) % others)) % 80);
            list[i] = ((list[i] >> 80) << 80) | (tag ^ difference);
        }
    }

    /// @dev A handle of either width, or a tag.
    function _anyWidth(uint256 seed) private pure returns (uint256) {
        return [2, 3, TAG_BYTES][pick(seed, "width", 3)];
    }
}
