// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";

/// @notice The part of Chainlink's VRFCoordinatorV2_5 that a consumer uses. Chainlink's own interface lacks the getters.
interface IVrfCoordinator {
    function requestRandomWords(VRFV2PlusClient.RandomWordsRequest calldata request) external returns (uint256 id);

    /// @dev Reverts for a subscription that does not exist. It returns further fields after these two.
    function getSubscription(uint256 id) external view returns (uint96 linkBalance, uint96 nativeBalance);

    // solhint-disable-next-line func-name-mixedcase
    function s_provingKeys(bytes32 keyHash) external view returns (bool exists, uint64 maxGasPrice);

    /// @dev The coordinator returns further fields after these two.
    // solhint-disable-next-line func-name-mixedcase
    function s_config() external view returns (uint16 minConfirmations, uint32 maxCallbackGas);
}
