// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IVRFSubscriptionV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/interfaces/IVRFSubscriptionV2Plus.sol";
import {ICreator} from "./interfaces/ICreator.sol";

/// @title Holds a VRF subscription for nobody, until its next owner accepts it
/// @notice Chainlink leaves a subscription's owner in power until the next one accepts. So a deployer passes it through
/// this contract, which takes it, offers it on, and has no function with which to take that back or to cancel it.
/// @dev Its address is known beforehand, from its Creator, and must have been offered the subscription.
contract Handover {
    error NoNextOwner();

    constructor() {
        (IVRFSubscriptionV2Plus coordinator, uint256 subscriptionId, address nextOwner) = abi.decode(
            ICreator(msg.sender).arguments(),
            (IVRFSubscriptionV2Plus, uint256, address)
        );
        require(nextOwner != address(0), NoNextOwner());
        coordinator.acceptSubscriptionOwnerTransfer(subscriptionId);
        coordinator.requestSubscriptionOwnerTransfer(subscriptionId, nextOwner);
    }
}
