// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IGame} from "./IGame.sol";
import {Bank, Tape} from "./IRules.sol";
import {VrfSettings, Word} from "./Types.sol";

/// @notice Fights a Stadium's drawn matchups on chain, day by day in order. See docs/battles.md.
/// @dev It has no owner. Anyone may take every step, and no step leaves its caller a choice of result.
interface IArena is IGame {
    /// @notice What the Arena's day waits for.
    enum Stage {
        Draws,
        Commitments,
        Reveals,
        Request,
        Word,
        Tapes
    }

    /// @notice Everything that is chosen at deployment. None of it can change.
    /// @param signers The Stadium's token, or another ISigners.
    /// @param banksHash What the banks must hash to, as the library Banks defines it.
    /// @param chunkSeats The players in a chunk: even, and 256 at most. A chunk must fit in a transaction.
    struct Config {
        address stadium;
        address signers;
        address rules;
        Bank[] banks;
        bytes32 banksHash;
        uint32 commitWindow;
        uint32 revealWindow;
        uint16 chunkSeats;
    }

    /// @notice A day that has begun. Each set of venues has a bit for each.
    /// @param venues Those that fight.
    /// @param skipped Those with no request and no complete draw when the day began, at or after the time-out.
    /// They never fight this day.
    /// @param unsettled Those that have chunks left.
    /// @param batches How many batches of commitments there are.
    /// @param inputLogs How many `Committed` and `Revealed` events there are. The last is in the block `inputIn`.
    struct Day {
        uint64 venues;
        uint64 skipped;
        uint64 unsettled;
        uint48 commitUntil;
        uint48 revealUntil;
        uint48 begunIn;
        uint48 inputIn;
        uint32 batches;
        uint32 inputLogs;
    }

    /// @notice With an EIP-712 signature of `Commit(uint256 day,uint256 player,bytes32 commitment)`, as in EIP-2098.
    /// @param commitment keccak256(abi.encode(day, player, move, salt)).
    struct SignedCommit {
        uint256 player;
        bytes32 commitment;
        bytes32 r;
        bytes32 vs;
    }

    /// @param move NO_MOVE to leave the commitment as it is.
    /// @param secret The salt or, with NO_MOVE, the commitment.
    struct Opening {
        uint256 player;
        uint256 move;
        bytes32 secret;
    }

    /// @param openings One for each commitment in the batch's `Committed` event, in its order.
    struct Batch {
        uint32 number;
        Opening[] openings;
    }

    /// @param sources Six bytes a seat: the cell that holds the player's state, or zero for a newcomer.
    struct Submission {
        Tape tape;
        bytes sources;
    }

    /// @notice A settled chunk. Its page holds the venue's state hash after it (32 bytes), a bit for each seat that
    /// won (32 bytes), the handles, and the new states.
    /// @dev A seat on a page is a cell, named by venue (1 byte), chunk number (4 bytes) and seat (1 byte).
    /// @param dayOffset From `firstDay`.
    /// @param spent A bit for each seat whose player has fought again.
    struct Chunk {
        address page;
        uint16 seats;
        uint32 dayOffset;
        uint48 settledIn;
        uint256 spent;
    }

    event DayBegun(uint256 indexed day, uint64 venues, uint64 skipped, uint48 commitUntil, uint48 revealUntil);
    /// @param previousIn The block of the day's `Committed` or `Revealed` event before, or zero.
    /// @param entries For each player, the handle and the commitment.
    event Committed(uint256 indexed day, uint48 previousIn, uint32 batch, bytes entries);
    /// @param entries For each player, the handle and the move.
    event Revealed(uint256 indexed day, uint48 previousIn, bytes entries);
    event InputsClosed(uint256 indexed day, uint256 requestId, VrfSettings vrf);
    /// @param tape The handles, the states before, and the moves.
    event Settled(uint256 indexed day, uint8 indexed venue, uint32 number, uint256 seed, bytes32 stateHash, bytes tape);
    event DaySettled(uint256 indexed day);

    error HasNoCode(address account);
    error ArgumentsChanged();
    error WrongBanks(bytes32 found, bytes32 expected);
    error WindowsOutOfRange(uint256 commitWindow, uint256 revealWindow, uint256 timeout);
    error ChunkSeatsOutOfRange(uint256 seats, uint256 max);
    error WidthOutOfRange(uint256 stateBytes, uint256 moveBytes);
    error NotArenasDay(uint256 given, uint256 current);
    error WrongStage(Stage needed, Stage current);
    error DrawUnfinished(uint256 day, uint8 venue);
    error NotSigner(uint256 player, address caller);
    error SignerCheckRanOutOfGas(uint256 player);
    error UnknownPlayer(uint256 player);
    error AlreadyCommitted(uint256 player);
    error MoveOutOfRange(uint256 player, uint256 move);
    error WrongOpenings(uint256 batch);
    error NoChunkLeft(uint256 day, uint8 venue);
    error WrongPriorHash(bytes32 given, bytes32 latest);
    error WrongTapeLength(uint256 seats);
    error WrongPlayers(uint256 index);
    error UnknownHandle(uint256 handle);
    error WrongMove(uint256 handle);
    error WrongState(uint256 handle);
    error RulesMisbehaved();
    error RulesChanged();
    error NotSettled(uint256 day, uint8 venue, uint256 index);

    /// @dev Only the first build raises these two. They stay so that one ABI decodes the errors of both.
    error AddressEmptyCode(address target);
    error FailedCall();

    /// @notice Opens a day for commitments, once the day before is settled and every venue's draw is complete.
    /// After the Stadium's time-out it skips the venues for which no word was ever requested.
    function begin(uint256 day) external;

    /// @notice Relays commitments. It passes over one whose player has committed, or whose signer is not the player's,
    /// so that no commitment can make a relay's transaction fail.
    function commit(uint256 day, SignedCommit[] calldata commits) external returns (uint256 accepted);

    /// @notice For a signer who sends the transaction, and so for a contract.
    function commitOwn(uint256 day, uint256 player, bytes32 commitment) external;

    /// @notice Opens commitments. It needs no signature, and passes over one that is open already.
    function reveal(uint256 day, Batch[] calldata batches) external;

    /// @notice As `reveal`, without the cost of looking up large ids.
    /// @param handles For each batch, the handles of its `Committed` event, as lanes.
    function revealByHandle(uint256 day, Batch[] calldata batches, bytes[] calldata handles) external;

    /// @notice Asks Chainlink for the battles' one word, on the terms that were fixed at the day's lock.
    /// @dev A day cannot be given up, so terms that the coordinator no longer takes give way to the Matchmaker's latest:
    /// all of them if Chainlink has retired the key or changed its limits, and only who pays, and in which coin, if the
    /// subscription is gone or does not have the Arena as a consumer.
    function requestWord(uint256 day) external returns (uint256 requestId);

    /// @notice Copies a venue's next 4,096 seats, for `settle` to read in place of the draw. Where the order is recomputed
    /// that saves a replay a call, and leaves a chunk all of its transaction.
    function keepSeats(uint256 day, uint8 venue) external;

    /// @notice Re-runs a venue's next chunks. For each there is exactly one tape that is not refused.
    /// @param previous The venue's `stateHash`.
    function settle(uint256 day, uint8 venue, bytes32 previous, Submission[] calldata submissions) external;

    /// @notice The first day that is not settled, and what it waits for.
    function status() external view returns (uint256 day, Stage stage);

    /// @notice All zeros for a day that has not begun.
    function dayOf(uint256 day) external view returns (Day memory);

    /// @notice One past the last seat that `keepSeats` has copied, or zero.
    function keptSeatsEnd(uint256 day, uint8 venue) external view returns (uint256);

    function wordOf(uint256 day) external view returns (Word memory);

    function banks() external view returns (Bank[] memory);

    /// @notice The moves of players, as lanes, for their handles as lanes.
    function movesOf(uint256 day, bytes memory handles) external view returns (bytes memory);

    /// @notice Zero at first. Then keccak256(abi.encodePacked(the hash before, uint256 chunk number, rulesHash,
    /// banksHash, day, seed, the tape as it is logged, the bits of the seats that won, the new states)).
    function stateHash(uint8 venue) external view returns (bytes32);

    /// @notice A venue's chunks are numbered from 1, across days.
    function chunkCount(uint8 venue) external view returns (uint32);

    /// @notice The numbers of the chunks that a venue has settled of a day: `count` of them, from `first`.
    function chunksOf(uint256 day, uint8 venue) external view returns (uint32 first, uint32 count);

    /// @notice Up to `count` of a venue's chunks, from the number `first`.
    function chunksFrom(uint8 venue, uint32 first, uint256 count) external view returns (Chunk[] memory);

    /// @notice Reverts until the battle is settled, and for good if its venue was skipped: see `dayOf`.
    /// With an odd number of players, the last index is the bye's.
    /// @param index As in the Matchmaker's `matchAt`.
    /// @return decided False if both forfeited. `winner` is then zero.
    function winnerOf(uint256 day, uint8 venue, uint256 index) external view returns (bool decided, uint256 winner);

    /// @notice Proves a player's present state. Reverts unless `cell` is their latest, or zero for a newcomer.
    function stateOf(uint256 player, uint48 cell) external view returns (uint256 state);
}
