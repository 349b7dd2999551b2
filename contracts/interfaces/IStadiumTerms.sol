// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IStadium} from "./IStadium.sol";

/// @notice A Stadium, with the getters that an Arena and its signers need.
interface IStadiumTerms is IStadium {
    function timeout() external view returns (uint32);

    function owner() external view returns (address);
}
