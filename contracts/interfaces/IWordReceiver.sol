// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice The callback of a consumer of Chainlink VRF 2.5, such as a WordConsumer.
interface IWordReceiver {
    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata randomWords) external;
}
