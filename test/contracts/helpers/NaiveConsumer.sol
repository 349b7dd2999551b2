// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {IVrfCoordinator} from "../../../contracts/interfaces/IVrfCoordinator.sol";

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
