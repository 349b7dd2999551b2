// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IVRFSubscriptionV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/interfaces/IVRFSubscriptionV2Plus.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Memory} from "@openzeppelin/contracts/utils/Memory.sol";
import {Created} from "./Created.sol";
import {Inputs} from "./Inputs.sol";
import {IArena} from "./interfaces/IArena.sol";
import {IGame} from "./interfaces/IGame.sol";
import {IMatchmaker} from "./interfaces/IMatchmaker.sol";
import {Bank, HANDLE_BYTES, IRules, NO_MOVE, SEALED, Tape} from "./interfaces/IRules.sol";
import {IStadiumTerms} from "./interfaces/IStadiumTerms.sol";
import {Page, VrfSettings, Word} from "./interfaces/Types.sol";
import {Banks} from "./libraries/Banks.sol";
import {Blocks} from "./libraries/Blocks.sol";
import {Cells} from "./libraries/Cells.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Moves} from "./libraries/Moves.sol";
import {Seating} from "./libraries/Seating.sol";
import {WordConsumer} from "./WordConsumer.sol";

/// @title The day's battles
/// @notice Its results are sound if the rules are a pure function, and `signers` names the true signers. It goes on if
/// the rules never revert, and Chainlink answers every request: a day cannot be given up, or it could be vetoed.
/// @dev But for the request to the coordinator every call to another contract is static, so nothing can be re-entered.
contract Arena is Created, Inputs, WordConsumer {
    using Cells for Cells.Data;
    using Moves for Moves.Data;

    struct Span {
        uint32 first;
        uint32 count;
    }

    /// @notice The version of the state hash, the pages and the logs.
    uint256 public constant ARENA_VERSION = 1;

    /// @dev A chunk's seats are the bits of one word.
    uint256 private constant MAX_CHUNK_SEATS = 256;

    /// @dev Their page and the longest replay fit in one transaction.
    uint256 private constant KEPT_SEATS = 4_096;

    IMatchmaker public immutable matchmaker;
    IRules public immutable rules;
    bytes32 public immutable rulesHash;
    bytes32 public immutable banksHash;
    uint256 public immutable firstDay;
    uint32 public immutable commitWindow;
    uint32 public immutable revealWindow;
    uint16 public immutable chunkSeats;
    uint8 public immutable stateBytes;

    /// @notice The block in which the rules and the banks were fixed.
    uint48 public immutable deployedIn = Blocks.number();

    bytes32 private immutable _banksCodeHash;

    /// @dev The first day that is not settled.
    uint256 private _day;
    Bank[] private _banks;
    Cells.Data private _cells;
    mapping(uint256 day => mapping(uint8 venue => Span)) private _spans;
    mapping(uint256 day => mapping(uint8 venue => Page)) private _keptSeats;

    /// @param config With no Stadium it is blank, and the creator gives it.
    constructor(
        Config memory config
    )
        Inputs(_real(config).stadium, _real(config).signers, IRules(_real(config).rules).moveBytes(_real(config).banks))
        WordConsumer(address(WordConsumer(address(IStadiumTerms(_real(config).stadium).matchmaker())).coordinator()))
    {
        config = _real(config);
        (matchmaker, rules, rulesHash) = (stadium.matchmaker(), IRules(config.rules), config.rules.codehash);
        // The creator has been asked several times, and could have changed its answer.
        require(
            address(stadium) == config.stadium &&
                moveBytes == rules.moveBytes(config.banks) &&
                coordinator == WordConsumer(address(matchmaker)).coordinator(),
            ArgumentsChanged()
        );
        stateBytes = rules.stateBytes();
        require(
            Math.min(stateBytes, moveBytes) != 0 && Math.max(stateBytes, moveBytes) <= 32,
            WidthOutOfRange(stateBytes, moveBytes)
        );

        (banksHash, _banksCodeHash) = (Banks.hash(config.banks), Banks.codeHash(config.banks));
        require(banksHash == config.banksHash, WrongBanks(banksHash, config.banksHash));
        for (uint256 i = 0; i < config.banks.length; ++i) _banks.push(config.banks[i]);

        (commitWindow, revealWindow, chunkSeats) = (config.commitWindow, config.revealWindow, config.chunkSeats);
        // Else an Arena that had fallen behind its Stadium could never catch up.
        require(
            Math.min(commitWindow, revealWindow) != 0 && uint256(commitWindow) + revealWindow < stadium.timeout(),
            WindowsOutOfRange(commitWindow, revealWindow, stadium.timeout())
        );
        require(
            chunkSeats != 0 && chunkSeats % 2 == 0 && chunkSeats <= MAX_CHUNK_SEATS,
            ChunkSeatsOutOfRange(chunkSeats, MAX_CHUNK_SEATS)
        );
        firstDay = stadium.status().day;
        _day = firstDay;
    }

    // The day

    /// @inheritdoc IArena
    function begin(uint256 day) external {
        _requireStage(day, Stage.Draws);
        bool timedOut = block.timestamp >= uint256(stadium.dayRecord(day).lockedAt) + stadium.timeout();
        Day memory record;
        for ((uint8 venue, uint8 count) = (0, stadium.venueCount()); venue < count; ++venue) {
            IMatchmaker.Progress memory draw = matchmaker.progressOf(day, venue);
            if (!draw.complete) {
                // Once requested, a word may have been seen, and skipping its draw would be a veto.
                require(timedOut && matchmaker.wordOf(day, venue).requestedIn == 0, DrawUnfinished(day, venue));
                record.skipped |= _bit(venue);
            } else if (draw.size != 0) {
                record.venues |= _bit(venue);
            }
        }
        record.unsettled = record.venues;
        record.commitUntil = uint48(block.timestamp + commitWindow);
        record.revealUntil = record.commitUntil + revealWindow;
        record.begunIn = Blocks.number();
        _days[day] = record;
        emit DayBegun(day, record.venues, record.skipped, record.commitUntil, record.revealUntil);
        if (record.venues == 0) emit DaySettled(_day++);
    }

    /// @inheritdoc IArena
    function requestWord(uint256 day) external returns (uint256 requestId) {
        _requireStage(day, Stage.Request);
        VrfSettings memory vrf = _termsOf(day);
        requestId = _requestWord(_subject(day), vrf);
        emit InputsClosed(day, requestId, vrf);
    }

    /// @inheritdoc IArena
    function keepSeats(uint256 day, uint8 venue) external {
        _requireStage(day, Stage.Tapes);
        _requireChunkLeft(day, venue);
        _keptSeats[day][venue] = Seating.write(Seating.read(matchmaker, day, venue, _nextSeat(day, venue), KEPT_SEATS));
    }

    /// @inheritdoc IArena
    function settle(uint256 day, uint8 venue, bytes32 previous, Submission[] calldata submissions) external {
        _requireStage(day, Stage.Tapes);
        require(previous == _cells.latestHash(venue), WrongPriorHash(previous, _cells.latestHash(venue)));
        Bank[] memory tables = _banks;
        require(address(rules).codehash == rulesHash && Banks.codeHash(tables) == _banksCodeHash, RulesChanged());
        uint256 size = matchmaker.progressOf(day, venue).size;
        Span storage span = _spans[day][venue];
        // Read for all chunks at once, since an order that is not stored costs a replay each time.
        Seating.Drawn memory drawn;
        if (_days[day].unsettled & _bit(venue) != 0) drawn = _seats(day, venue, submissions.length * chunkSeats, size);
        for (uint256 i = 0; i < submissions.length; ++i) {
            _requireChunkLeft(day, venue);
            if (span.count == 0) span.first = _cells.count[venue] + 1;
            uint256 start = uint256(span.count++) * chunkSeats;
            uint256 seats = Math.min(chunkSeats, size - start);

            Memory.Pointer free = Memory.getFreeMemoryPointer();
            _checkLengths(submissions[i], seats);
            Tape memory tape = submissions[i].tape;
            Seating.check(drawn, start, tape.handles);
            _play(day, venue, tables, tape, _takeInputs(day, tape, submissions[i].sources));
            // Nothing of a chunk is needed again, and memory grows dearer the more of it is taken.
            Memory.unsafeSetFreeMemoryPointer(free);

            if (start + seats == size) _days[day].unsettled ^= _bit(venue);
        }
        if (_days[day].unsettled == 0) emit DaySettled(_day++);
    }

    // Readers

    /// @inheritdoc IGame
    function battlesDone(uint256 day) external view returns (bool) {
        return day < _day;
    }

    /// @inheritdoc IArena
    function status() external view returns (uint256 day, Stage stage) {
        return (_day, _stage());
    }

    /// @inheritdoc IArena
    function dayOf(uint256 day) external view returns (Day memory) {
        return _days[day];
    }

    /// @inheritdoc IArena
    function keptSeatsEnd(uint256 day, uint8 venue) external view returns (uint256) {
        return _keptSeats[day][venue].end;
    }

    /// @inheritdoc IArena
    function wordOf(uint256 day) external view returns (Word memory) {
        return _wordOf(_subject(day));
    }

    /// @inheritdoc IArena
    function banks() external view returns (Bank[] memory) {
        return _banks;
    }

    /// @inheritdoc IArena
    function stateHash(uint8 venue) external view returns (bytes32) {
        return _cells.latestHash(venue);
    }

    /// @inheritdoc IArena
    function chunkCount(uint8 venue) external view returns (uint32) {
        return _cells.count[venue];
    }

    /// @inheritdoc IArena
    function chunksOf(uint256 day, uint8 venue) external view returns (uint32 first, uint32 count) {
        return (_spans[day][venue].first, _spans[day][venue].count);
    }

    /// @inheritdoc IArena
    function chunksFrom(uint8 venue, uint32 first, uint256 count) external view returns (Chunk[] memory chunks) {
        if (first == 0 || first > _cells.count[venue]) return chunks;
        chunks = new Chunk[](Math.min(count, _cells.count[venue] - first + 1));
        for (uint32 i = 0; i < chunks.length; ++i) chunks[i] = _cells.chunkAt(venue, first + i);
    }

    /// @inheritdoc IArena
    function winnerOf(uint256 day, uint8 venue, uint256 index) external view returns (bool decided, uint256 winner) {
        Span memory span = _spans[day][venue];
        (uint256 ahead, uint256 seat) = (index / (chunkSeats / 2), 2 * (index % (chunkSeats / 2)));
        require(ahead < span.count, NotSettled(day, venue, index));
        Chunk storage chunk = _cells.chunkAt(venue, span.first + uint32(ahead));
        require(seat < chunk.seats, NotSettled(day, venue, index));

        if (Cells.hasWon(chunk.page, seat + 1)) ++seat;
        else if (!Cells.hasWon(chunk.page, seat)) return (false, 0);
        bytes memory handle = abi.encodePacked(uint24(Cells.handleAt(chunk.page, seat)));
        return (true, abi.decode(stadium.idsOf(handle, uint8(HANDLE_BYTES)), (uint256)));
    }

    /// @inheritdoc IArena
    function stateOf(uint256 player, uint48 cell) external view returns (uint256 state) {
        return _cells.read(cell, _knownHandle(player), stateBytes);
    }

    // Internals

    function _requireStage(uint256 day, Stage needed) internal view override {
        require(day == _day, NotArenasDay(day, _day));
        Stage stage = _stage();
        require(stage == needed, WrongStage(needed, stage));
    }

    function _requireChunkLeft(uint256 day, uint8 venue) private view {
        require(_days[day].unsettled & _bit(venue) != 0, NoChunkLeft(day, venue));
    }

    function _nextSeat(uint256 day, uint8 venue) private view returns (uint256) {
        return uint256(_spans[day][venue].count) * chunkSeats;
    }

    /// @dev The next `count` of a venue's `size` seats, or all that are left. Kept seats never start after those.
    function _seats(uint256 day, uint8 venue, uint256 count, uint256 size) private view returns (Seating.Drawn memory) {
        (Page storage kept, uint256 start) = (_keptSeats[day][venue], _nextSeat(day, venue));
        if (kept.end != 0 && Math.min(start + count, size) <= kept.end) return Seating.restore(kept);
        return Seating.read(matchmaker, day, venue, start, count);
    }

    /// @dev Holds the tape's states and moves against those that are stored, and spends the cells.
    /// @return withheld A bit for each seat whose move is still sealed.
    function _takeInputs(uint256 day, Tape memory tape, bytes memory sources) private returns (uint256 withheld) {
        Moves.Data storage stored = _moves[day];
        (bytes memory handles, bytes memory states, bytes memory moves) = (tape.handles, tape.states, tape.moves);
        (uint256 stateWidth, uint256 moveWidth, bool anyMoves) = (stateBytes, moveBytes, _days[day].batches != 0);
        for ((uint256 seat, uint256 seats) = (0, handles.length / HANDLE_BYTES); seat < seats; ++seat) {
            uint256 handle = Lanes.get(handles, HANDLE_BYTES, seat);
            uint256 state = _cells.spend(Lanes.get(sources, Cells.NAME_BYTES, seat), handle, stateWidth);
            if (state != Lanes.get(states, stateWidth, seat)) revert WrongState(handle);
            uint256 move = anyMoves ? stored.get(moveWidth, handle) : NO_MOVE;
            if (move != Lanes.get(moves, moveWidth, seat)) revert WrongMove(handle);
            if (move == SEALED) withheld |= 1 << seat;
        }
    }

    function _play(uint256 day, uint8 venue, Bank[] memory tables, Tape memory tape, uint256 withheld) private {
        uint256 number = _cells.count[venue] + 1;
        uint256 seed = uint256(keccak256(abi.encode(_wordOf(_subject(day)).value, venue, number)));
        (uint256 firstWins, bytes memory states) = rules.play(tables, seed, tape);
        require(states.length == tape.states.length, RulesMisbehaved());
        uint256 won = Seating.winners(tape.handles.length / HANDLE_BYTES, firstWins, withheld);

        bytes memory inputs = bytes.concat(tape.handles, tape.states, tape.moves);
        bytes32 hash = keccak256(
            abi.encodePacked(_cells.latestHash(venue), number, rulesHash, banksHash, day, seed, inputs, won, states)
        );
        _cells.append(venue, uint32(day - firstDay), hash, won, tape.handles, states);
        emit Settled(day, venue, uint32(number), seed, hash, inputs);
    }

    function _real(Config memory config) private view returns (Config memory) {
        return config.stadium == address(0) ? abi.decode(_argumentsFromCreator(), (Config)) : config;
    }

    function _termsOf(uint256 day) private view returns (VrfSettings memory vrf) {
        (, , vrf) = matchmaker.settings(stadium.dayRecord(day).settingsVersion);
        (, , VrfSettings memory latest) = matchmaker.settings(matchmaker.settingsVersion());
        if (!_isAnswerable(vrf)) return latest;
        if (!_isConsumerOf(vrf.subscriptionId))
            (vrf.subscriptionId, vrf.payInNative) = (latest.subscriptionId, latest.payInNative);
    }

    /// @dev A caller who starves the inner call of gas has too little left for the request.
    function _isConsumerOf(uint256 subscriptionId) private view returns (bool found) {
        try IVRFSubscriptionV2Plus(address(coordinator)).getSubscription(subscriptionId) returns (
            uint96,
            uint96,
            uint64,
            address,
            address[] memory consumers
        ) {
            for (uint256 i = 0; i < consumers.length && !found; ++i) found = consumers[i] == address(this);
        } catch {
            return false;
        }
    }

    function _checkLengths(Submission calldata submission, uint256 seats) private view {
        require(
            submission.tape.handles.length == seats * HANDLE_BYTES &&
                submission.tape.states.length == seats * stateBytes &&
                submission.tape.moves.length == seats * moveBytes &&
                submission.sources.length == seats * Cells.NAME_BYTES,
            WrongTapeLength(seats)
        );
    }

    function _stage() private view returns (Stage) {
        Day storage record = _days[_day];
        if (record.commitUntil == 0) return Stage.Draws;
        if (block.timestamp < record.commitUntil) return Stage.Commitments;
        if (block.timestamp < record.revealUntil) return Stage.Reveals;
        Word memory word = _wordOf(_subject(_day));
        if (word.requestedIn == 0) return Stage.Request;
        return word.answeredIn == 0 ? Stage.Word : Stage.Tapes;
    }

    /// @dev Zero for a venue of 64 or more, which no Stadium has.
    function _bit(uint8 venue) private pure returns (uint64) {
        return uint64(1) << venue;
    }

    function _subject(uint256 day) private pure returns (bytes32) {
        return keccak256(abi.encode(day));
    }
}
