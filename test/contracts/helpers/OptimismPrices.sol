// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev Stands for the OP Stack's GasPriceOracle, at a gwei a byte.
contract OptimismPrices {
    function getL1Fee(bytes calldata transaction) external pure returns (uint256) {
        return transaction.length * 1 gwei;
    }
}
