// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {RosterShape, Rule} from "../../../contracts/interfaces/Types.sol";
import {Bits} from "../../../contracts/libraries/Bits.sol";
import {DrawLogs} from "../../../contracts/libraries/DrawLogs.sol";
import {Lanes} from "../../../contracts/libraries/Lanes.sol";
import {MemoryPile} from "../../../contracts/libraries/MemoryPile.sol";
import {Pages} from "../../../contracts/libraries/Pages.sol";
import {Rolls} from "../../../contracts/libraries/Rolls.sol";
import {RosterPage} from "../../../contracts/libraries/RosterPage.sol";
import {StoragePile} from "../../../contracts/libraries/StoragePile.sol";
import {Plain} from "./Plain.sol";

/// @dev The two cheatcodes that these tests use.
interface ILogRecorder {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    function recordLogs() external;

    function getRecordedLogs() external returns (Log[] memory);
}

/// @notice Fuzzes each library function that uses assembly or tricks with bits against its twin in Plain.
contract TwinsTest {
    using StoragePile for StoragePile.Pile;

    ILogRecorder private constant VM = ILogRecorder(address(uint160(uint256(keccak256("hevm cheat code")))));

    StoragePile.Pile private _pile;

    error Differ(bytes fast, bytes plain);

    function testPagesHoldTheirData(bytes memory head, uint256 seed) external {
        bytes memory data = bytes.concat(head, Plain.pack(_randomValues(seed, 3, 32), 32));
        address code = Pages.deploy(data);
        _same(code.code, bytes.concat(hex"00", data));
        _same(Pages.read(code), data);
        uint256 word = seed % (data.length / 32);
        _same(abi.encode(Pages.wordAt(code, word)), abi.encode(Plain.load(data, 32 * word, 32)));

        uint256 from = seed % data.length;
        bytes memory target = new bytes(2 + data.length - from);
        Pages.copy(code, from, target, 1, data.length - from);
        _same(target, bytes.concat(hex"00", Plain.slice(data, from, data.length), hex"00"));
    }

    function testExpand(uint256 seed, uint256 firstBits, bool wide) external {
        RosterShape memory roster;
        roster.groups = uint24(1 + (seed % 14));
        roster.groupEnd = wide ? 65_536 : 256;
        bytes memory entries = new bytes(roster.groups * RosterPage.ENTRY_BYTES);
        bytes memory plain;
        uint256[] memory random = _randomValues(seed, roster.groups, 32);
        for (uint256 i = 0; i < roster.groups; ++i) {
            uint256 group = roster.groupEnd - 1 - 3 * (roster.groups - 1 - i);
            uint256 bits = i == 0 ? firstBits : (random[i] & (random[i] >> 1)) << (random[i] % 256);
            RosterPage.setEntry(entries, i, group, bits);
            plain = bytes.concat(plain, Plain.expand(group, bits, wide ? 3 : 2));
            roster.size += uint24(Plain.bitCount(bits));
        }
        _same(Plain.slice(RosterPage.expand(entries, 0, roster.size, wide ? 3 : 2), 0, plain.length), plain);
    }

    function testStoragePileAtAnySplit(
        uint256 word,
        uint8 sizeSeed,
        uint8 splitSeed,
        bool wide,
        bool classic
    ) external {
        (uint256 size, uint256 width, Rule rule) = (sizeSeed % 70, wide ? 3 : 2, classic ? Rule.Classic : Rule.Uniform);
        uint256 split = splitSeed % (size + 1);
        uint256[] memory list = _randomValues(word, size, width);
        _pile.load(width, 0, size, Plain.pack(list, width));
        _pile.roll(width, size, rule, word, 0, split);
        _pile.roll(width, size, rule, word, split, size);
        Plain.shuffle(list, rule, word, size);
        _same(_pile.read(width, 0, size), Plain.pack(list, width));
    }

    function testEmitRolls(uint256 word, uint8 count) external {
        VM.recordLogs();
        DrawLogs.emitRolls(word, count % 20);
        bytes memory fast = abi.encode(VM.getRecordedLogs());
        Plain.emitRolls(word, count % 20);
        _same(fast, abi.encode(VM.getRecordedLogs()));
    }

    function testEmitMatchups(uint256 day, uint8 venue, uint256 seed) external {
        uint256 width = [2, 3, 32][seed % 3];
        uint256[] memory ids = _randomValues(seed, 2 * (seed % 10), width);
        VM.recordLogs();
        DrawLogs.emitMatchups(day, venue, Plain.pack(ids, width), width);
        bytes memory fast = abi.encode(VM.getRecordedLogs());
        Plain.emitMatchups(day, venue, ids);
        _same(fast, abi.encode(VM.getRecordedLogs()));
    }

    function testMemoryPile(uint256 word, uint8 size, uint8 rollsSeed, bool wide, bool classic) external pure {
        (uint256 width, Rule rule) = (wide ? 3 : 2, classic ? Rule.Classic : Rule.Uniform);
        uint256 rolls = rollsSeed % (uint256(size) + 1);
        uint256[] memory list = _randomValues(word, size, width);
        bytes memory lanes = bytes.concat(Plain.pack(list, width), new bytes(width));
        MemoryPile.shuffle(lanes, width, size, rule, word, rolls);

        Plain.shuffle(list, rule, word, rolls);
        bytes memory plain = Plain.pack(list, width);
        uint256 gap = (size - rolls) * width;
        _same(Plain.slice(lanes, 0, gap), Plain.slice(plain, 0, gap));
        _same(Plain.slice(lanes, gap + width, lanes.length), Plain.slice(plain, gap, plain.length));
    }

    function testStateAfter(uint256 word, uint8 rolls) external pure {
        uint256 x = word;
        for (uint256 i = 0; i < rolls; ++i) x = Plain.next(x);
        _same(abi.encode(Rolls.stateAfter(word, rolls)), abi.encode(x));
    }

    function testLoadAndStore(uint256 seed, uint256 value, uint8 offsetSeed) external pure {
        (uint256 width, uint256 offset) = (1 + (seed % 32), offsetSeed % 33);
        bytes memory fast = Plain.pack(_randomValues(seed, 2, 32), 32);
        bytes memory plain = bytes.concat(fast);
        _same(abi.encode(Lanes.load(fast, offset, width)), abi.encode(Plain.load(plain, offset, width)));
        Lanes.store(fast, offset, width, value);
        Plain.store(plain, offset, width, value);
        _same(fast, plain);
    }

    function testIndexOf(uint256 seed, uint8 size, uint16 absent, bool wide) external pure {
        uint256 width = wide ? 3 : 2;
        uint256[] memory list = _randomValues(seed, size, width);
        bytes memory lanes = Plain.pack(list, width);
        // Zero is what lies past the end.
        uint256[3] memory wanted = [size == 0 ? 1 : list[seed % size], absent, 0];
        for (uint256 i = 0; i < wanted.length; ++i) {
            (bool found, uint256 index) = Lanes.indexOf(lanes, width, wanted[i]);
            (bool plainFound, uint256 plainIndex) = Plain.indexOf(list, wanted[i]);
            _same(abi.encode(found, index), abi.encode(plainFound, plainIndex));
        }
    }

    function testBits(uint256 x, uint8 shift) external pure {
        uint256[2] memory values = [(x | 1) << shift, type(uint256).max << shift];
        for (uint256 i = 0; i < values.length; ++i) {
            _same(abi.encode(Bits.count(values[i])), abi.encode(Plain.bitCount(values[i])));
            _same(abi.encode(Bits.lowest(values[i])), abi.encode(Plain.lowestBit(values[i])));
        }
    }

    function _randomValues(uint256 seed, uint256 count, uint256 width) private pure returns (uint256[] memory values) {
        values = new uint256[](count);
        for (uint256 i = 0; i < count; ++i) values[i] = uint256(keccak256(abi.encode(seed, i))) >> (256 - 8 * width);
    }

    function _same(bytes memory fast, bytes memory plain) private pure {
        require(keccak256(fast) == keccak256(plain), Differ(fast, plain));
    }
}
