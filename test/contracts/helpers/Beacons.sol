// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {IVrfCoordinator} from "../../../contracts/interfaces/IVrfCoordinator.sol";
import {Bls} from "../../../contracts/libraries/Bls.sol";

contract BlsProbe {
    function hashToCurve(bytes32[] calldata messages) external view returns (bytes[] memory points) {
        points = new bytes[](messages.length);
        for (uint256 i = 0; i < messages.length; ++i) points[i] = Bls.hashToCurve(messages[i]);
    }

    function verify(uint256[8] memory key, bytes32 message, uint256[4] memory signature) external view returns (bool) {
        return Bls.verify(key, message, signature);
    }

    function compress(uint256[4] memory signature) external pure returns (bytes memory) {
        return Bls.compress(signature);
    }
}

/// @notice A consumer with no guard of its own, which can be told to make a call from its callback.
contract NaiveConsumer {
    IVrfCoordinator private immutable _coordinator;
    bytes private _inCallback;
    uint256 public wordsTaken;

    constructor(IVrfCoordinator coordinator) {
        _coordinator = coordinator;
    }

    function request(bytes32 keyHash, uint32 words) external {
        _coordinator.requestRandomWords(VRFV2PlusClient.RandomWordsRequest(keyHash, 0, 0, 0, words, ""));
    }

    function callInCallback(bytes calldata data) external {
        _inCallback = data;
    }

    function rawFulfillRandomWords(uint256, uint256[] calldata) external {
        bytes memory data = _inCallback;
        delete _inCallback;
        ++wordsTaken;
        if (data.length != 0) Address.functionCall(address(_coordinator), data);
    }
}
