// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Page} from "../../../contracts/interfaces/Types.sol";
import {Bits} from "../../../contracts/libraries/Bits.sol";
import {DrawLogs} from "../../../contracts/libraries/DrawLogs.sol";
import {Lanes} from "../../../contracts/libraries/Lanes.sol";
import {OwnerCalls} from "../../../contracts/libraries/OwnerCalls.sol";
import {Pages} from "../../../contracts/libraries/Pages.sol";
import {Rolls} from "../../../contracts/libraries/Rolls.sol";
import {RosterPage} from "../../../contracts/libraries/RosterPage.sol";
import {Differ, pick, randomValues, same} from "./Fuzzing.sol";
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

/// @notice Fuzzes each library function that uses assembly or tricks with bits against its reference in Plain.
contract LibrariesTest {
    ILogRecorder private constant VM = ILogRecorder(address(uint160(uint256(keccak256("hevm cheat code")))));

    mapping(uint256 number => Page) private _pages;

    function testPagesHoldTheirData(bytes memory head, uint256 seed) external {
        bytes memory data = bytes.concat(head, Plain.pack(randomValues(seed, 3, 32), 32));
        address code = Pages.deploy(data);
        same(code.code, bytes.concat(hex"00", data));
        same(Pages.read(code), data);
        uint256 word = seed % (data.length / 32);
        same(abi.encode(Pages.wordAt(code, word)), abi.encode(Plain.load(data, 32 * word, 32)));

        uint256 from = seed % data.length;
        bytes memory target = new bytes(2 + data.length - from);
        Pages.copy(code, from, target, 1, data.length - from);
        same(target, bytes.concat(hex"00", Plain.slice(data, from, data.length), hex"00"));
    }

    function testLanesAcrossPages(uint256 seed) external {
        uint256 width = [2, 3, 10][pick(seed, "width", 3)];
        (uint256 low, uint256 pageCount, uint256 size) = (pick(seed, "low", 2 ** 24), 1 + pick(seed, "pages", 6), 0);
        bytes memory all = Plain.pack(randomValues(seed, 5 * pageCount, width), width);
        for (uint256 page = 0; page < pageCount; ++page) {
            uint256 pageEnd = size + 1 + pick(seed, bytes32(page), 5);
            _pages[low + page] = Pages.write(Plain.slice(all, size * width, pageEnd * width), size, pageEnd);
            size = pageEnd;
        }
        uint256 start = pick(seed, "start", size);
        uint256 end = start + pick(seed, "count", size - start + 1);
        same(Pages.lanesAt(_pages, low, low + pageCount - 1, width, 0, size), Plain.slice(all, 0, size * width));
        same(
            Pages.lanesAt(_pages, low, low + pageCount - 1, width, start, end),
            Plain.slice(all, start * width, end * width)
        );
    }

    function testEmitRolls(uint256 word, uint8 count) external {
        VM.recordLogs();
        DrawLogs.emitRolls(word, count % 20);
        bytes memory fast = abi.encode(VM.getRecordedLogs());
        Plain.emitRolls(word, count % 20);
        same(fast, abi.encode(VM.getRecordedLogs()));
    }

    function testEmitMatchups(uint256 day, uint8 venue, uint256 seed) external {
        uint256 width = [2, 3, 32][seed % 3];
        uint256[] memory ids = randomValues(seed, 2 * (seed % 10), width);
        VM.recordLogs();
        DrawLogs.emitMatchups(day, venue, Plain.pack(ids, width), width);
        bytes memory fast = abi.encode(VM.getRecordedLogs());
        Plain.emitMatchups(day, venue, ids);
        same(fast, abi.encode(VM.getRecordedLogs()));
    }

    function testExpandAnyPart(uint256 seed) external pure {
        _checkExpand(seed, 1 + pick(seed, "groups", 6), 0, 0);
    }

    /// @dev For many groups and players it takes eight bits at a time.
    /// forge-config: default.fuzz.runs = 16
    function testExpandByTheWideTable(uint256 seed) external pure {
        _checkExpand(seed, 22, 12, 3_000);
    }

    function testSwapAndKeep(uint256 seed) external pure {
        (uint256 width, uint256 size) = (1 + pick(seed, "width", 32), 1 + pick(seed, "size", 9));
        uint256[] memory list = randomValues(seed, size, width);
        bytes memory lanes = Plain.pack(list, width);
        Lanes.swap(lanes, width, pick(seed, "i", size), pick(seed, "j", size));
        Plain.swap(list, pick(seed, "i", size), pick(seed, "j", size));
        uint256 start = pick(seed, "start", size);
        uint256 end = start + pick(seed, "count", size - start + 1);
        same(Lanes.keep(lanes, width, start, end), Plain.slice(Plain.pack(list, width), start * width, end * width));
    }

    function testLanesThroughACall(bytes memory data) external view {
        bytes memory call = abi.encodeCall(this.answerWithAllButLast, (bytes.concat(data, hex"ff")));
        (, bytes memory answer) = address(this).staticcall(call);
        same(answer, abi.encode(data));
        bytes memory lanes = Lanes.allocate(1, data.length, 0);
        Lanes.fillByCall(lanes, address(this), call);
        same(lanes, data);
    }

    function answerWithAllButLast(bytes memory data) external pure returns (bytes memory) {
        Lanes.answerWith(Lanes.keep(bytes.concat(data, new bytes(32)), 1, 0, data.length - 1));
    }

    function testAskOwners(uint256 seed) external view {
        uint256 width = [2, 3, 32][pick(seed, "width", 3)];
        uint256[] memory ids = randomValues(seed, 1 + pick(seed, "count", 9), width);
        OwnerCalls.Batch memory batch;
        (batch.source, batch.ids, batch.width) = (address(this), Plain.pack(ids, width), width);
        (batch.start, batch.salt) = (pick(seed, "start", 100_000), bytes32(~seed));
        // The calls' own gas is nothing beside this price, so the work says how many are asked.
        uint256 most = 1 + pick(seed, "most", ids.length + 1);
        (bytes memory owners, bytes memory tags) = OwnerCalls.ask(batch, 2 ** 64, most * 2 ** 64);

        bytes[2] memory plain;
        for (uint256 i = 0; i < ids.length && i < most; ++i) {
            (address owner, uint80 tag) = Plain.askOwner(address(this), ids[i], batch.start + i, batch.salt);
            (plain[0], plain[1]) = (abi.encodePacked(plain[0], owner), abi.encodePacked(plain[1], tag));
        }
        same(abi.encode(owners, tags), abi.encode(plain[0], plain[1]));
    }

    /// @dev An `ownerOf` that answers with a word of any bits, with zero, with too little or too much, or reverts.
    // solhint-disable-next-line no-complex-fallback, payable-fallback
    fallback(bytes calldata call) external returns (bytes memory) {
        bytes32 word = keccak256(call);
        uint256 way = uint256(word) % 6;
        require(way != 0, Differ(call, call));
        if (way == 1) return abi.encodePacked(bytes31(word));
        if (way == 2) return abi.encode(word << 160);
        return way == 3 ? abi.encode(word, ~word) : abi.encode(word);
    }

    function testStateAfter(uint256 word, uint8 rolls) external pure {
        uint256 x = word;
        for (uint256 i = 0; i < rolls; ++i) x = Plain.next(x);
        same(abi.encode(Rolls.stateAfter(word, rolls)), abi.encode(x));
    }

    function testLoadAndStore(uint256 seed, uint256 value, uint8 offsetSeed) external pure {
        (uint256 width, uint256 offset) = (1 + (seed % 32), offsetSeed % 33);
        bytes memory fast = Plain.pack(randomValues(seed, 2, 32), 32);
        bytes memory plain = bytes.concat(fast);
        same(abi.encode(Lanes.load(fast, offset, width)), abi.encode(Plain.load(plain, offset, width)));
        Lanes.store(fast, offset, width, value);
        Plain.store(plain, offset, width, value);
        same(fast, plain);
    }

    function testIndexOf(uint256 seed, uint8 size, uint16 absent, bool wide) external pure {
        uint256 width = wide ? 3 : 2;
        uint256[] memory list = randomValues(seed, size, width);
        bytes memory lanes = Plain.pack(list, width);
        // Zero is what lies past the end.
        uint256[3] memory wanted = [size == 0 ? 1 : list[seed % size], absent, 0];
        for (uint256 i = 0; i < wanted.length; ++i) {
            (bool found, uint256 index) = Lanes.indexOf(lanes, width, wanted[i]);
            (bool plainFound, uint256 plainIndex) = Plain.indexOf(list, wanted[i]);
            same(abi.encode(found, index), abi.encode(plainFound, plainIndex));
        }
    }

    function testBits(uint256 x, uint8 shift) external pure {
        uint256[2] memory values = [(x | 1) << shift, type(uint256).max << shift];
        for (uint256 i = 0; i < values.length; ++i) {
            same(abi.encode(Bits.count(values[i])), abi.encode(Plain.bitCount(values[i])));
            same(abi.encode(Bits.lowest(values[i])), abi.encode(Plain.lowestBit(values[i])));
        }
    }

    /// @param full How many of the last groups are full.
    /// @param least The fewest players to take.
    function _checkExpand(uint256 seed, uint256 groups, uint256 full, uint256 least) private pure {
        uint256 width = 2 + pick(seed, "width", 2);
        bytes memory entries = new bytes(groups * RosterPage.ENTRY_BYTES);
        (uint256[] memory handles, uint256 size) = (new uint256[](256 * groups), 0);
        for (uint256 i = 0; i < groups; ++i) {
            // The last group ends with the greatest handle that fits.
            uint256 group = 256 ** (width - 1) - 1 - 3 * (groups - 1 - i);
            uint256 bits = i + full < groups ? _randomBits(seed ^ i) : type(uint256).max;
            RosterPage.setEntry(entries, i, group, bits);
            size = Plain.expand(handles, size, group, bits);
        }
        uint256 skip = pick(seed, "skip", 4) == 0 ? 0 : pick(seed, "skipped", size - least);
        uint256 count = size - skip - (pick(seed, "cut", 4) == 0 ? 0 : pick(seed, "left", size - least - skip + 1));

        bytes memory lanes = RosterPage.expand(entries, skip, count, width);
        assert(lanes.length == count * width);
        for (uint256 i = 0; i < count; ++i) assert(Plain.load(lanes, i * width, width) == handles[skip + i]);
    }

    /// @dev Full, or with every second, fourth and so on to every 64th bit on average. Never none.
    function _randomBits(uint256 seed) private pure returns (uint256 bits) {
        bits = type(uint256).max;
        uint256[] memory masks = randomValues(seed, pick(seed, "halvings", 7), 32);
        for (uint256 i = 0; i < masks.length; ++i) bits &= masks[i];
        bits |= 1 << pick(seed, "one", 256);
    }
}
