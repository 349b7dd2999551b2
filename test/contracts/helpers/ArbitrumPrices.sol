// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @dev Stands for Arbitrum's ArbGasInfo, at 140 gwei a transaction and a gwei a byte.
contract ArbitrumPrices {
    function getPricesInWei() external pure returns (uint256[6] memory prices) {
        (prices[0], prices[1]) = (140 gwei, 1 gwei);
    }
}
