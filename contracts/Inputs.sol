// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IArena} from "./interfaces/IArena.sol";
import {FIRST_CHOICE, HANDLE_BYTES, NO_MOVE, SEALED} from "./interfaces/IRules.sol";
import {ISigners} from "./interfaces/ISigners.sol";
import {IStadiumTerms} from "./interfaces/IStadiumTerms.sol";
import {Blocks} from "./libraries/Blocks.sol";
import {Directory} from "./libraries/Directory.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Moves} from "./libraries/Moves.sol";
import {Quick} from "./libraries/Quick.sol";

/// @title The players' moves: committed under a signature, then revealed
/// @notice A player's move goes from NO_MOVE to SEALED to their choice, each step once. When that may happen is the
/// Arena's business.
/// @dev Commitments are not stored one by one. A batch is logged and its hash stored, and whoever reveals brings it back.
abstract contract Inputs is IArena, EIP712 {
    using Moves for Moves.Data;

    /// @notice Bounds what it costs one player to reveal alone.
    uint256 public constant MAX_BATCH = 128;

    bytes32 private constant COMMIT_TYPE = keccak256("Commit(uint256 day,uint256 player,bytes32 commitment)");
    uint256 private constant ENTRY_BYTES = HANDLE_BYTES + 32;

    IStadiumTerms public immutable stadium;
    ISigners public immutable signers;
    uint8 public immutable moveBytes;

    mapping(uint256 day => Day) internal _days;
    mapping(uint256 day => Moves.Data) internal _moves;

    /// @dev The hash of each batch's entries and then its players, for the latest day. Each day writes over the one
    /// before, which costs a quarter of a new slot.
    mapping(uint32 number => bytes32) private _batches;

    constructor(address stadium_, address signers_, uint8 moveBytes_) EIP712("drawproof Arena", "1") {
        require(signers_.code.length != 0, HasNoCode(signers_));
        stadium = IStadiumTerms(stadium_);
        signers = ISigners(signers_);
        moveBytes = moveBytes_;
    }

    /// @inheritdoc IArena
    function commit(uint256 day, SignedCommit[] calldata commits) external returns (uint256 accepted) {
        _requireStage(day, Stage.Commitments);
        for (uint256 start = 0; start < commits.length; start += MAX_BATCH)
            accepted += _commitBatch(day, commits[start:Math.min(start + MAX_BATCH, commits.length)]);
    }

    /// @inheritdoc IArena
    function commitOwn(uint256 day, uint256 player, bytes32 commitment) external {
        _requireStage(day, Stage.Commitments);
        require(msg.sender == _signerOf(player), NotSigner(player, msg.sender));
        uint256 handle = _knownHandle(player);
        require(_moves[day].replace(moveBytes, handle, NO_MOVE, SEALED), AlreadyCommitted(player));
        _closeBatch(day, abi.encodePacked(uint24(handle), commitment), abi.encode(player));
    }

    /// @inheritdoc IArena
    function reveal(uint256 day, Batch[] calldata batches) external {
        _requireStage(day, Stage.Reveals);
        for (uint256 i = 0; i < batches.length; ++i) _revealBatch(day, batches[i].number, batches[i].openings, "");
    }

    /// @inheritdoc IArena
    function revealByHandle(uint256 day, Batch[] calldata batches, bytes[] calldata handles) external {
        _requireStage(day, Stage.Reveals);
        for (uint256 i = 0; i < batches.length; ++i)
            _revealBatch(day, batches[i].number, batches[i].openings, handles[i]);
    }

    /// @inheritdoc IArena
    function movesOf(uint256 day, bytes memory handles) external view returns (bytes memory moves) {
        uint256 count = handles.length / HANDLE_BYTES;
        moves = new bytes(count * moveBytes);
        for (uint256 i = 0; i < count; ++i)
            Lanes.set(moves, moveBytes, i, _moves[day].get(moveBytes, Lanes.get(handles, HANDLE_BYTES, i)));
    }

    function _requireStage(uint256 day, Stage needed) internal view virtual;

    function _knownHandle(uint256 player) internal view returns (uint256) {
        if (player < Directory.SMALL_ID_LIMIT) return player;
        (bool known, uint256 handle) = stadium.handleOf(player);
        require(known, UnknownPlayer(player));
        return handle;
    }

    function _commitBatch(uint256 day, SignedCommit[] calldata commits) private returns (uint256 count) {
        Moves.Data storage moves = _moves[day];
        bytes32 domain = _domainSeparatorV4();
        bytes memory entries = new bytes(commits.length * ENTRY_BYTES);
        bytes memory players = new bytes(commits.length * 32);
        for (uint256 i = 0; i < commits.length; ++i) {
            SignedCommit calldata signed = commits[i];
            (uint256 player, bytes32 commitment) = (signed.player, signed.commitment);
            bytes32 message = Quick.hash(uint256(COMMIT_TYPE), day, player, commitment);
            address signer = Quick.recover(MessageHashUtils.toTypedDataHash(domain, message), signed.r, signed.vs);
            if (signer == address(0) || signer != _signerOf(player)) continue;

            (bool known, uint256 handle) = player < Directory.SMALL_ID_LIMIT
                ? (true, player)
                : stadium.handleOf(player);
            if (!known || !moves.replace(moveBytes, handle, NO_MOVE, SEALED)) continue;
            Lanes.set(players, 32, count, player);
            unchecked {
                _setEntry(entries, count++, handle, 32, uint256(commitment));
            }
        }
        if (count != 0)
            _closeBatch(day, Bytes.splice(entries, 0, count * ENTRY_BYTES), Lanes.keep(players, 32, 0, count));
    }

    function _closeBatch(uint256 day, bytes memory entries, bytes memory players) private {
        uint32 number = ++_days[day].batches;
        _batches[number] = _batchHash(entries, players);
        emit Committed(day, _countLog(day), number, entries);
    }

    /// @dev It writes the moves as it goes. The last check undoes them all if any is not the one committed to,
    /// or a handle is not its player's.
    /// @param handles Unless there is one for each opening, they are looked up.
    function _revealBatch(uint256 day, uint32 number, Opening[] calldata openings, bytes memory handles) private {
        require(number != 0 && number <= _days[day].batches, WrongOpenings(number));
        Moves.Data storage moves = _moves[day];
        bytes memory entries = new bytes(openings.length * ENTRY_BYTES);
        (bytes memory opened, bytes memory players) = (new bytes(entries.length), new bytes(openings.length * 32));
        bool hasHandles = handles.length == openings.length * HANDLE_BYTES;
        (uint256 width, uint256 greatest, uint256 count) = (moveBytes, Moves.greatest(moveBytes), 0);
        for (uint256 i = 0; i < openings.length; ++i) {
            Opening calldata opening = openings[i];
            (uint256 player, uint256 move, bytes32 commitment) = (opening.player, opening.move, opening.secret);
            uint256 handle = hasHandles ? Lanes.get(handles, HANDLE_BYTES, i) : _knownHandle(player);
            Lanes.set(players, 32, i, player);
            if (move != NO_MOVE) {
                if (move < FIRST_CHOICE || move > greatest) revert MoveOutOfRange(player, move);
                // With the player in it, a commitment cannot be copied to mirror an opponent.
                commitment = Quick.hash(day, player, move, commitment);
                unchecked {
                    if (moves.replace(width, handle, SEALED, move)) _setEntry(opened, count++, handle, width, move);
                }
            }
            _setEntry(entries, i, handle, 32, uint256(commitment));
        }
        require(_batchHash(entries, players) == _batches[number], WrongOpenings(number));
        if (count != 0) emit Revealed(day, _countLog(day), Bytes.splice(opened, 0, count * (HANDLE_BYTES + width)));
    }

    function _countLog(uint256 day) private returns (uint48 previousIn) {
        Day storage record = _days[day];
        previousIn = record.inputIn;
        (record.inputIn, record.inputLogs) = (Blocks.number(), record.inputLogs + 1);
    }

    /// @dev Zero for a player who has none. A call that is starved of gas fails too, and must not get a commitment
    /// passed over; unlike a revert, it leaves only a few 64ths of the gas.
    function _signerOf(uint256 player) private view returns (address) {
        uint256 gasBefore = gasleft();
        (bool answered, uint256 signer) = Quick.ask(address(signers), gasBefore, ISigners.ownerOf.selector, player);
        if (answered) return address(uint160(signer));
        require(gasleft() > gasBefore / 2, SignerCheckRanOutOfGas(player));
        return address(0);
    }

    function _batchHash(bytes memory entries, bytes memory players) private pure returns (bytes32) {
        return Hashes.efficientKeccak256(keccak256(entries), keccak256(players));
    }

    /// @dev An entry is a handle, and a value of `width` bytes.
    function _setEntry(bytes memory entries, uint256 index, uint256 handle, uint256 width, uint256 value) private pure {
        unchecked {
            uint256 offset = index * (HANDLE_BYTES + width);
            Lanes.store(entries, offset, HANDLE_BYTES, handle);
            Lanes.store(entries, offset + HANDLE_BYTES, width, value);
        }
    }
}
