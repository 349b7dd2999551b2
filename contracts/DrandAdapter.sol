// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Created} from "./Created.sol";
import {IWordReceiver} from "./interfaces/IWordReceiver.sol";
import {Bls} from "./libraries/Bls.sol";

/// @title Words from drand, for a contract that was written for Chainlink's coordinator
/// @notice A request fixes one round that is still to come. Anyone may deliver that round's beacon, at any later time.
/// There is no owner, no fee, no other round and no other source, so any number of consumers can share one.
/// @dev It assumes that the chain's clock is less than `margin` behind, and that a request is final within the rest of it.
contract DrandAdapter is Created {
    struct Request {
        address consumer;
        uint64 round;
    }

    /// @param round That of the consumer's latest request.
    struct Series {
        uint64 round;
        uint64 requests;
    }

    /// @notice quicknet's schedule: round 1 was published at `GENESIS`, and another follows each `PERIOD` seconds.
    uint256 public constant GENESIS = 1_692_803_367;
    uint256 public constant PERIOD = 3;

    /// @dev Above the day that Arbitrum allows its sequencer's clock.
    uint256 private constant MAX_MARGIN = 2 days;

    /// @dev A consumer's requests share a round for so long, or for the margin if that is less.
    uint256 private constant MAX_SHARING = 5 minutes;

    /// @notice The keccak256 of the network's public key, as `deliver` takes it.
    bytes32 public immutable keyHash;

    /// @notice The least seconds from a request's block to its round.
    uint256 public immutable margin;

    /// @notice Zeros unless the request waits for its beacon.
    mapping(uint256 requestId => Request) public pending;

    mapping(address consumer => Series) private _series;

    event RoundFixed(uint256 indexed requestId, address indexed consumer, uint64 nonce, uint64 round, uint256 time);

    /// @param signature Compressed, as drand publishes it.
    event BeaconDelivered(uint256 indexed requestId, bytes signature, uint256 time);

    error MarginOutOfRange(uint256 margin, uint256 max);
    error OtherKey(bytes32 keyHash);
    error NotOneWord(uint256 numWords);
    error RequestIdTaken(uint256 requestId);
    error InvalidBeacon(uint64 round);
    error NotWaitingForRound(uint256 requestId, uint64 round);

    /// @param keyHash_ Zero is blank: the creator gives both.
    constructor(bytes32 keyHash_, uint256 margin_) {
        if (keyHash_ == 0) (keyHash_, margin_) = abi.decode(_argumentsFromCreator(), (bytes32, uint256));
        require(margin_ != 0 && margin_ <= MAX_MARGIN, MarginOutOfRange(margin_, MAX_MARGIN));
        (keyHash, margin) = (keyHash_, margin_);
        // Reverts on a chain without EIP-2537, where no request could ever be answered.
        Bls.hashToCurve(0);
    }

    /// @notice Fixes the round. Of the request it reads only the key and the number of words.
    /// @return requestId It has 160 bits, so that a WordConsumer's tag is all of it.
    function requestRandomWords(
        VRFV2PlusClient.RandomWordsRequest calldata request
    ) external returns (uint256 requestId) {
        require(request.keyHash == keyHash, OtherKey(request.keyHash));
        require(request.numWords == 1, NotOneWord(request.numWords));

        Series storage series = _series[msg.sender];
        uint256 earliest = block.timestamp + margin;
        if (series.round < _firstRoundFrom(earliest))
            series.round = _firstRoundFrom(earliest + Math.min(margin, MAX_SHARING));
        (uint64 round, uint64 nonce) = (series.round, series.requests++);

        bytes32 hash = keccak256(abi.encode(block.chainid, address(this), msg.sender, nonce, round, block.timestamp));
        requestId = uint160(uint256(hash));
        require(pending[requestId].consumer == address(0), RequestIdTaken(requestId));
        pending[requestId] = Request(msg.sender, round);
        emit RoundFixed(requestId, msg.sender, nonce, round, block.timestamp);
    }

    /// @notice Checks a round's beacon once, and gives each of these requests its own word.
    /// @dev A callback that fails undoes the whole call, so no choice of gas can use a request up without its word.
    /// @param key The network's public key, and `signature` the beacon, both as EIP-2537 encodes points.
    function deliver(
        uint64 round,
        uint256[8] calldata key,
        uint256[4] calldata signature,
        uint256[] calldata requestIds
    ) external {
        bytes32 givenKey = keccak256(abi.encode(key));
        require(givenKey == keyHash, OtherKey(givenKey));
        require(Bls.verify(key, sha256(abi.encodePacked(round)), signature), InvalidBeacon(round));
        bytes memory published = Bls.compress(signature);
        bytes32 randomness = sha256(published);

        uint256[] memory words = new uint256[](1);
        for (uint256 i = 0; i < requestIds.length; ++i) {
            uint256 requestId = requestIds[i];
            Request memory request = pending[requestId];
            require(request.consumer != address(0) && request.round == round, NotWaitingForRound(requestId, round));
            delete pending[requestId];
            emit BeaconDelivered(requestId, published, block.timestamp);
            words[0] = uint256(keccak256(abi.encode(randomness, requestId)));
            IWordReceiver(request.consumer).rawFulfillRandomWords(requestId, words);
        }
    }

    /// @notice Nothing is billed. A subscription's id is its owner's address, and whoever asks is its consumer.
    function getSubscription(
        uint256 id
    )
        external
        view
        returns (uint96 linkBalance, uint96 nativeBalance, uint64 requests, address owner, address[] memory consumers)
    {
        consumers = new address[](1);
        consumers[0] = msg.sender;
        return (0, 0, 0, address(uint160(id)), consumers);
    }

    // solhint-disable-next-line func-name-mixedcase
    function s_provingKeys(bytes32 keyHash_) external view returns (bool exists, uint64 maxGasPrice) {
        return (keyHash_ == keyHash, 0);
    }

    /// @notice The margin stands for the confirmations, and a callback gets all the gas that there is.
    // solhint-disable-next-line func-name-mixedcase
    function s_config() external pure returns (uint16 minConfirmations, uint32 maxCallbackGas) {
        return (0, type(uint32).max);
    }

    /// @dev The first round that is published at `time` or later.
    function _firstRoundFrom(uint256 time) private pure returns (uint64) {
        return SafeCast.toUint64(Math.ceilDiv(Math.saturatingSub(time, GENESIS), PERIOD) + 1);
    }
}
