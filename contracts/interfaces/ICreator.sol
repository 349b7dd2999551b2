// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice What a contract that is given blank arguments asks of the contract that creates it.
interface ICreator {
    /// @notice The constructor's real arguments, ABI-encoded.
    function arguments() external view returns (bytes memory);
}
