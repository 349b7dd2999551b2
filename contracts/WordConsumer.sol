// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {IVrfCoordinator} from "./interfaces/IVrfCoordinator.sol";
import {VrfSettings, Word} from "./interfaces/Types.sol";
import {Blocks} from "./libraries/Blocks.sol";

/// @title One Chainlink VRF 2.5 word for each subject, which no role can choose, replace, request again or discard
/// @dev Chainlink's VRFConsumerBaseV2Plus is not inherited: its owner can name any coordinator, and so any word.
/// All state here is private, so a derived contract cannot get round these rules. What it must do itself is to fix a
/// subject's inputs and settings before it asks for the word.
abstract contract WordConsumer {
    /// @dev An id is a hash, so its low 160 bits tell requests apart, and they share a slot with the blocks.
    /// @param usedAfter Zero, or the blocks from the one before the answer to the one that `_noteUse` noted.
    struct Request {
        uint160 tag;
        uint40 requestedIn;
        uint40 answeredIn;
        uint16 usedAfter;
    }

    /// @notice Several times what the callback costs. A limit near that cost would let whoever submits the proof
    /// make the callback fail, which uses the request up and so vetoes the word.
    uint32 public constant MIN_CALLBACK_GAS = 100_000;

    uint16 private constant MAX_CONFIRMATIONS = 200;

    IVrfCoordinator public immutable coordinator;

    mapping(bytes32 subject => Request) private _requests;

    /// @dev A request's subject while it is pending, then its word. So the callback pays for no new storage.
    mapping(uint160 tag => bytes32) private _subjectThenWord;

    event RequestSent(uint256 requestId);
    event RequestFulfilled(uint256 requestId, uint256[] randomWords);

    error UnknownKeyHash(bytes32 keyHash);
    error CallbackGasOutOfRange(uint256 callbackGas, uint256 min, uint256 max);
    error ConfirmationsOutOfRange(uint256 confirmations, uint256 min, uint256 max);
    error WordAlreadyRequested(uint256 requestedIn);
    error RequestIdNotFresh(uint256 requestId);
    error NotCoordinator(address caller);
    error RequestNotPending(uint256 requestId);

    constructor(address coordinator_) {
        coordinator = IVrfCoordinator(coordinator_);
    }

    /// @notice Chainlink's callback. A failed callback is never retried, so this only stores the word.
    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata randomWords) external {
        require(msg.sender == address(coordinator), NotCoordinator(msg.sender));
        uint160 tag = uint160(requestId);
        Request storage request = _requests[_subjectThenWord[tag]];
        require(
            request.tag == tag && request.requestedIn != 0 && request.answeredIn == 0,
            RequestNotPending(requestId)
        );

        _subjectThenWord[tag] = bytes32(randomWords[0]);
        request.answeredIn = uint40(Blocks.number());
        emit RequestFulfilled(requestId, randomWords);
    }

    /// @param subject A hash that names what the word is for.
    /// @dev The coordinator calls nobody while it takes a request, so this cannot be re-entered.
    function _requestWord(bytes32 subject, VrfSettings memory vrf) internal returns (uint256 requestId) {
        require(_requests[subject].requestedIn == 0, WordAlreadyRequested(_requests[subject].requestedIn));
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
        uint160 tag = uint160(requestId);
        require(_subjectThenWord[tag] == 0, RequestIdNotFresh(requestId));

        _subjectThenWord[tag] = subject;
        _requests[subject] = Request({tag: tag, requestedIn: uint40(Blocks.number()), answeredIn: 0, usedAfter: 0});
        emit RequestSent(requestId);
    }

    /// @notice Notes this block as the one in which a subject's word was used, which saves the caller a slot of its own.
    /// @return noted False if there is no word, or it came too long ago.
    function _noteUse(bytes32 subject) internal returns (bool noted) {
        Request storage request = _requests[subject];
        uint256 blocks = Blocks.number() + 1 - request.answeredIn;
        noted = request.answeredIn != 0 && blocks <= type(uint16).max;
        if (noted) request.usedAfter = uint16(blocks);
    }

    /// @notice The block that `_noteUse` noted, or zero.
    function _usedIn(bytes32 subject) internal view returns (uint48) {
        Request storage request = _requests[subject];
        return request.usedAfter == 0 ? 0 : request.answeredIn + request.usedAfter - 1;
    }

    function _isRequested(bytes32 subject) internal view returns (bool) {
        return _requests[subject].requestedIn != 0;
    }

    function _wordOf(bytes32 subject) internal view returns (Word memory) {
        Request storage request = _requests[subject];
        uint256 value = request.answeredIn == 0 ? 0 : uint256(_subjectThenWord[request.tag]);
        return
            Word({
                requestTag: request.tag,
                value: value,
                requestedIn: request.requestedIn,
                answeredIn: request.answeredIn
            });
    }

    /// @dev For settings that are about to be fixed for good.
    function _checkSettings(VrfSettings memory vrf) internal view {
        coordinator.getSubscription(vrf.subscriptionId);
        _checkAnswerable(vrf);
    }

    /// @dev Whether settings that once passed `_checkSettings` are still within what only Chainlink can change.
    function _isAnswerable(VrfSettings memory vrf) internal view returns (bool) {
        (bool keyExists, ) = coordinator.s_provingKeys(vrf.keyHash);
        (uint16 minConfirmations, uint32 maxCallbackGas) = coordinator.s_config();
        return keyExists && vrf.confirmations >= minConfirmations && vrf.callbackGas <= maxCallbackGas;
    }

    /// @dev The coordinator accepts a request under an unknown key hash. It is never answered, and while it is
    /// pending the subscription's funds cannot be withdrawn.
    function _checkAnswerable(VrfSettings memory vrf) private view {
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
