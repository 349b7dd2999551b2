// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IGate} from "../../../contracts/interfaces/IGate.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";

/// @dev Lets five players into venue 0.
contract CappingGate is IGate {
    function admits(uint8 venue, uint256) external view returns (bool) {
        return venue != 0 || IStadium(msg.sender).venueSize(0) <= 5;
    }
}
