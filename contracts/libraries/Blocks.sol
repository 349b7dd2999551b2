// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ChainSpecificUtil} from "@chainlink/contracts/src/v0.8/ChainSpecificUtil.sol";

library Blocks {
    /// @notice The number under which an RPC node files this block's logs. On Arbitrum that is not `block.number`.
    function number() internal view returns (uint48) {
        return uint48(ChainSpecificUtil._getBlockNumber());
    }
}
