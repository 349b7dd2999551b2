// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// @dev Passes on a call that it was given with every bit flipped, so no proof can be read in its transaction.
contract HidingWrapper {
    function forward(address target, bytes memory flipped) external {
        for (uint256 i = 0; i < flipped.length; ++i) flipped[i] = ~flipped[i];
        Address.functionCall(target, flipped);
    }
}
