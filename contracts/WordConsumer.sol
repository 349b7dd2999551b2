// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {IVrfCoordinator} from "./interfaces/IVrfCoordinator.sol";
import {VrfSettings, Word} from "./interfaces/Types.sol";
import {Blocks} from "./libraries/Blocks.sol";

/// @title One Chainlink VRF 2.5 word for each subject, which no role can choose, replace, request again or discard
/// @dev Chainlink's VRFConsumerBaseV2Plus is not inherited: its owner can name any coordinator, and so any word.
/// All state here is private, so an heir cannot get round these rules. What the heir must do itself is to fix a
/// subject's inputs and settings before it asks for the word.
abstract contract WordConsumer {
    struct Request {
        uint256 word;
        uint48 requestedIn;
        uint48 answeredIn;
    }

    /// @notice Several times what the callback costs. A limit near that cost would let whoever submits the proof
    /// make the callback fail, which uses the request up and so vetoes the word.
    uint32 public constant MIN_CALLBACK_GAS = 100_000;

    uint16 private constant MAX_CONFIRMATIONS = 200;

    /// @dev Fills the word's slot at the request, so that the callback pays for no new storage.
    uint256 private constant PLACEHOLDER = 1;

    IVrfCoordinator public immutable coordinator;

    mapping(bytes32 subject => uint256) private _requestIds;
    mapping(uint256 requestId => Request) private _requests;

    event RequestSent(uint256 requestId);
    event RequestFulfilled(uint256 requestId, uint256[] randomWords);

    error UnknownKeyHash(bytes32 keyHash);
    error CallbackGasOutOfRange(uint256 callbackGas, uint256 min, uint256 max);
    error ConfirmationsOutOfRange(uint256 confirmations, uint256 min, uint256 max);
    error WordAlreadyRequested(uint256 requestId);
    error RequestIdNotFresh(uint256 requestId);
    error NotCoordinator(address caller);
    error RequestNotPending(uint256 requestId);

    constructor(address coordinator_) {
        coordinator = IVrfCoordinator(coordinator_);
    }

    /// @notice Chainlink's callback. A failed callback is never retried, so this only stores the word.
    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata randomWords) external {
        require(msg.sender == address(coordinator), NotCoordinator(msg.sender));
        Request storage request = _requests[requestId];
        require(request.requestedIn != 0 && request.answeredIn == 0, RequestNotPending(requestId));

        request.word = randomWords[0];
        request.answeredIn = Blocks.number();
        emit RequestFulfilled(requestId, randomWords);
    }

    /// @dev The coordinator calls nobody while it takes a request, so this cannot be re-entered.
    function _requestWord(bytes32 subject, VrfSettings memory vrf) internal returns (uint256 requestId) {
        require(_requestIds[subject] == 0, WordAlreadyRequested(_requestIds[subject]));
        _checkAnswerable(vrf);

        requestId = coordinator.requestRandomWords(
            VRFV2PlusClient.RandomWordsRequest({
                keyHash: vrf.keyHash,
                subId: vrf.subscriptionId,
                requestConfirmations: vrf.confirmations,
                callbackGasLimit: vrf.callbackGas,
                numWords: 1,
                extraArgs: VRFV2PlusClient._argsToBytes(VRFV2PlusClient.ExtraArgsV1({nativePayment: vrf.payInNative}))
            })
        );
        require(requestId != 0 && _requests[requestId].requestedIn == 0, RequestIdNotFresh(requestId));

        _requestIds[subject] = requestId;
        _requests[requestId] = Request({word: PLACEHOLDER, requestedIn: Blocks.number(), answeredIn: 0});
        emit RequestSent(requestId);
    }

    function _wordOf(bytes32 subject) internal view returns (Word memory word) {
        word.requestId = _requestIds[subject];
        Request storage request = _requests[word.requestId];
        word.requestedIn = request.requestedIn;
        word.answeredIn = request.answeredIn;
        if (word.answeredIn != 0) word.value = request.word;
    }

    /// @dev The coordinator accepts a request under an unknown key hash. It is never answered, and while it is
    /// pending the subscription's funds cannot be withdrawn.
    function _checkAnswerable(VrfSettings memory vrf) internal view {
        (bool keyExists, ) = coordinator.s_provingKeys(vrf.keyHash);
        require(keyExists, UnknownKeyHash(vrf.keyHash));

        (uint16 minConfirmations, uint32 maxCallbackGas) = coordinator.s_config();
        require(
            vrf.callbackGas >= MIN_CALLBACK_GAS && vrf.callbackGas <= maxCallbackGas,
            CallbackGasOutOfRange(vrf.callbackGas, MIN_CALLBACK_GAS, maxCallbackGas)
        );
        require(
            vrf.confirmations >= minConfirmations && vrf.confirmations <= MAX_CONFIRMATIONS,
            ConfirmationsOutOfRange(vrf.confirmations, minConfirmations, MAX_CONFIRMATIONS)
        );
    }
}
